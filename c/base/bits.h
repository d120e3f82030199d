// Arrays of bits, in words of 64.
#ifndef BUNCE_BITS_H
#define BUNCE_BITS_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static inline bool has_bit(const uint64_t *bits, unsigned index) {
  return bits[index / 64] >> index % 64 & 1;
}

static inline void set_bit(uint64_t *bits, unsigned index) {
  bits[index / 64] |= (uint64_t)1 << index % 64;
}

// From `first` up to `end`.
static inline void set_bits(uint64_t *bits, unsigned first, unsigned end) {
  for (; first < end; first = (first | 63) + 1) {
    uint64_t ones = end - first < 64 ? ((uint64_t)1 << (end - first)) - 1 : UINT64_MAX;
    bits[first / 64] |= ones << first % 64;
  }
}

static inline void clear_bit(uint64_t *bits, unsigned index) {
  bits[index / 64] &= ~((uint64_t)1 << index % 64);
}

// And the rest of the last word.
static inline void clear_bits(uint64_t *bits, unsigned count) {
  memset(bits, 0, (count / 64 + 1) * sizeof *bits);
}

#endif
