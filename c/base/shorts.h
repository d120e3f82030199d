// Eight 16-bit integers in a vector. Their sums and differences wrap round.
#ifndef BUNCE_SHORTS_H
#define BUNCE_SHORTS_H

#include "base/vec.h"

typedef uint16_t Shorts __attribute__((vector_size(16)));
typedef int64_t FourShorts;

INLINE Shorts shorts_of(FourShorts low, FourShorts high) { return (Shorts)(VecMask){low, high}; }

#ifdef __wasm_simd128__
// As in transpose, each shuffle must stay one that a processor has an instruction for.
INLINE Shorts zip_low(Shorts a, Shorts b) {
  return (Shorts)opaque((Quad)SHUFFLE(a, b, 0, 8, 1, 9, 2, 10, 3, 11));
}

INLINE Shorts zip_high(Shorts a, Shorts b) {
  return (Shorts)opaque((Quad)SHUFFLE(a, b, 4, 12, 5, 13, 6, 14, 7, 15));
}

// The low 16 bits of the whole numbers nearest to a's x and y, and then to b's.
INLINE FourShorts nearest_shorts(Vec a, Vec b) {
  Shorts first = (Shorts)(a + ROUNDER), second = (Shorts)(b + ROUNDER);
  return ((VecMask)zip_low(zip_low(first, second), zip_high(first, second)))[0];
}

// Four dot products, each of a signed x and y with another.
INLINE QuadInt whole_dots(Shorts a, Shorts b) {
  return (QuadInt)wasm_i32x4_dot_i16x8((v128_t)a, (v128_t)b);
}

INLINE QuadInt whole_min(QuadInt a, QuadInt b) {
  return (QuadInt)wasm_i32x4_min((v128_t)a, (v128_t)b);
}

// Signed, each times its share, which counts in 2^-15, to the nearest whole number.
INLINE Shorts shares_of(Shorts a, Shorts shares) {
  return (Shorts)wasm_i16x8_q15mulr_sat((v128_t)a, (v128_t)shares);
}
#else
INLINE uint64_t nearest_short(double a) { return (uint16_t)nearest_whole(a); }

INLINE FourShorts nearest_shorts(Vec a, Vec b) {
  return (FourShorts)(nearest_short(a[X]) | nearest_short(a[Y]) << 16 | nearest_short(b[X]) << 32 |
                      nearest_short(b[Y]) << 48);
}

INLINE int32_t dot_at(Shorts a, Shorts b, int x) {
  uint32_t first = (int16_t)a[x] * (int16_t)b[x], second = (int16_t)a[x + 1] * (int16_t)b[x + 1];
  return (int32_t)(first + second);
}

INLINE QuadInt whole_dots(Shorts a, Shorts b) {
  return (QuadInt){dot_at(a, b, 0), dot_at(a, b, 2), dot_at(a, b, 4), dot_at(a, b, 6)};
}

INLINE QuadInt whole_min(QuadInt a, QuadInt b) { return a ^ ((a ^ b) & (b < a)); }

INLINE Shorts shares_of(Shorts a, Shorts shares) {
#pragma GCC unroll 8 // or the lanes would go through memory
  for (int i = 0; i < 8; i++) a[i] = (uint16_t)(((int16_t)a[i] * shares[i] + (1 << 14)) >> 15);
  return a;
}
#endif

INLINE Quad dots(Shorts a, Shorts b) { return __builtin_convertvector(whole_dots(a, b), Quad); }

#endif
