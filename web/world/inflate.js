// Unpacks zlib's format (RFC 1950 and 1951). DecompressionStream would do, but jsdom has none, and
// Firefox's fails in an extension's content script. The input is the build's own, so this trusts it.

const HEADER_BYTES = 2;
const STORED_BLOCK = 0;
const FIXED_BLOCK = 1;
const END_OF_BLOCK = 256;
const LONGEST_CODE = 15;
/** The order in which a block lists the code that its other codes are written in. */
const CODE_LENGTH_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/** @typedef {number[][]} Code A Huffman code: the symbols of each length, in rising order. */

class BitReader {
  #bytes;
  #position = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  bit() {
    const position = this.#position++;
    if (position >> 3 >= this.#bytes.length) throw new Error("The inlined core is cut short");
    return (this.#bytes[position >> 3] >> (position & 7)) & 1;
  }

  /** @param {number} bits The lowest comes first. */
  number(bits) {
    let value = 0;
    for (let place = 0; place < bits; place++) value |= this.bit() << place;
    return value;
  }

  /** @param {Code} code */
  symbol(code) {
    // Codes count upward, the shorter first, so taking those away leaves a place among the longer.
    let rank = 0;
    for (let length = 1; ; length++) {
      rank = 2 * rank + this.bit();
      if (rank < code[length].length) return code[length][rank];
      rank -= code[length].length;
    }
  }

  skipToByte() {
    this.#position = 8 * Math.ceil(this.#position / 8);
  }
}

/** @param {number[]} lengths By symbol. */
function codeOf(lengths) {
  /** @type {Code} */
  const code = Array.from({ length: LONGEST_CODE + 1 }, () => []);
  for (const [symbol, length] of lengths.entries()) code[length].push(symbol);
  return code;
}

function fixedCodes() {
  const literals = Array(288).fill(8).fill(9, 144, 256).fill(7, 256, 280);
  return { literals: codeOf(literals), distances: codeOf(Array(30).fill(5)) };
}

/** @param {BitReader} input */
function readCodes(input) {
  const literalCount = 257 + input.number(5);
  const distanceCount = 1 + input.number(5);
  const listed = CODE_LENGTH_ORDER.slice(0, 4 + input.number(4));
  const codeLengths = CODE_LENGTH_ORDER.map(() => 0);
  for (const symbol of listed) codeLengths[symbol] = input.number(3);
  const code = codeOf(codeLengths);

  /** @type {number[]} */
  const lengths = [];
  /** @type {(length: number, times: number) => void} */
  const repeat = (length, times) => lengths.push(...Array(times).fill(length));
  while (lengths.length < literalCount + distanceCount) {
    const symbol = input.symbol(code);
    if (symbol === 16) repeat(lengths[lengths.length - 1], 3 + input.number(2));
    else if (symbol === 17) repeat(0, 3 + input.number(3));
    else if (symbol === 18) repeat(0, 11 + input.number(7));
    else lengths.push(symbol);
  }
  return {
    literals: codeOf(lengths.slice(0, literalCount)),
    distances: codeOf(lengths.slice(literalCount)),
  };
}

/**
 * A symbol names a range of values, and extra bits pick one. Ranges double with each group.
 * @param {BitReader} input
 * @param {number} symbol
 * @param {number} groupSize
 */
function readInRange(input, symbol, groupSize) {
  if (symbol < groupSize) return symbol;
  const extraBits = Math.floor(symbol / groupSize) - 1;
  return ((groupSize + (symbol % groupSize)) << extraBits) + input.number(extraBits);
}

/**
 * @param {BitReader} input
 * @param {{ literals: Code, distances: Code }} codes
 * @param {number[]} output
 */
function readCodedBlock(input, { literals, distances }, output) {
  for (;;) {
    const symbol = input.symbol(literals);
    if (symbol === END_OF_BLOCK) return;
    if (symbol < END_OF_BLOCK) {
      output.push(symbol);
      continue;
    }
    // The longest match has a symbol to itself.
    const length = symbol === 285 ? 258 : 3 + readInRange(input, symbol - 257, 4);
    const distance = 1 + readInRange(input, input.symbol(distances), 2);
    for (let i = 0; i < length; i++) output.push(output[output.length - distance]);
  }
}

/**
 * @param {BitReader} input
 * @param {number[]} output
 */
function readStoredBlock(input, output) {
  input.skipToByte();
  const length = input.number(16);
  input.number(16); // its complement
  for (let i = 0; i < length; i++) output.push(input.number(8));
}

/**
 * @param {Uint8Array} deflated
 * @returns {Uint8Array}
 */
export function inflate(deflated) {
  const input = new BitReader(deflated.subarray(HEADER_BYTES));
  /** @type {number[]} */
  const output = [];
  for (let isLast = false; !isLast; ) {
    isLast = input.bit() === 1;
    const type = input.number(2);
    if (type === STORED_BLOCK) readStoredBlock(input, output);
    else readCodedBlock(input, type === FIXED_BLOCK ? fixedCodes() : readCodes(input), output);
  }
  return new Uint8Array(output);
}
