// Small maths on 128-bit vectors. The compiler lowers them to wasm SIMD, SSE, NEON or scalars.
#ifndef BUNCE_VEC_H
#define BUNCE_VEC_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/edition.h"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

// The core is built with -Os, so it says itself what must be inlined. A plain `static inline` is
// left to the compiler.
#define INLINE static inline __attribute__((always_inline))
#if IS_FULL // inlined or kept apart for speed, but not where bytes count for more
#define HOT INLINE
#define APART OUT_OF_LINE
#define LINKED_IN __attribute__((always_inline)) // for a function that other files call
#else
#define HOT static inline
#define APART
#define LINKED_IN
#endif
#define OUT_OF_LINE __attribute__((noinline))
#define RARELY(condition) __builtin_expect(!!(condition), 0)

// Wasm has no instruction for this, so it is a read whose value is not used.
INLINE void prefetch(const void *address) { (void)*(const volatile char *)address; }

#define SHUFFLE __builtin_shufflevector

typedef double Vec __attribute__((vector_size(16)));      // a point, or one value of two bodies
typedef int64_t VecMask __attribute__((vector_size(16))); // the result of comparing Vecs
typedef float Quad __attribute__((vector_size(16)));
typedef int32_t QuadInt __attribute__((vector_size(16)));

enum { X, Y };

// Four integers from anywhere, aligned or not.
INLINE QuadInt four_at(const void *address) {
  typedef int32_t Loose __attribute__((vector_size(16), aligned(4), may_alias));
  return *(const Loose *)address;
}

// Two, and then zeros.
INLINE QuadInt two_at(const void *address) {
  typedef int64_t Loose __attribute__((aligned(4), may_alias));
  return (QuadInt)(VecMask){*(const Loose *)address, 0};
}

typedef struct {
  Vec low, high;
} Box;

#define PI 3.141592653589793
#define FULL_TURN (2 * PI)
#define ORIGIN ((Vec){0, 0})

INLINE Vec both(double a) { return (Vec){a, a}; }

#if IS_FULL && defined(__wasm_simd128__)
// The same bits as below. V8 makes a branch of a choice between two doubles, and which of two radii
// is the smaller cannot be foreseen.
INLINE double lesser(double a, double b) { return ((Vec)wasm_f64x2_pmin(both(a), both(b)))[X]; }
INLINE double greater(double a, double b) { return ((Vec)wasm_f64x2_pmax(both(a), both(b)))[X]; }
#else
INLINE double lesser(double a, double b) { return b < a ? b : a; }
INLINE double greater(double a, double b) { return a < b ? b : a; }
#endif

INLINE double clamp(double a, double low, double high) { return lesser(greater(a, low), high); }
INLINE double square(double a) { return a * a; }
HOT bool within(double a, double low, double high) { return a >= low && a <= high; } // not NaN

// Adding this rounds a double to a whole number and leaves that in its low bits, far faster than
// wasm's checked conversion.
#define ROUNDER 0x1.8p52

INLINE uint64_t bits_of(double a) {
  union {
    double value;
    uint64_t bits;
  } number = {a};
  return number.bits;
}

INLINE int32_t nearest_whole(double a) { return (int32_t)bits_of(a + ROUNDER); }

INLINE Quad quad_select(QuadInt mask, Quad a, Quad b) {
  return (Quad)((mask & (QuadInt)a) | (~mask & (QuadInt)b));
}

INLINE Vec vec_select(VecMask mask, Vec a, Vec b) {
  return (Vec)quad_select((QuadInt)mask, (Quad)a, (Quad)b);
}

#ifdef __wasm_simd128__
// On x64, V8 makes shorter code of this than of any_true.
INLINE bool any(VecMask mask) { return wasm_i64x2_bitmask((v128_t)mask); }
INLINE unsigned lane_bits(QuadInt mask) { return wasm_i32x4_bitmask((v128_t)mask); }
INLINE Vec vec_abs(Vec a) { return (Vec)wasm_f64x2_abs((v128_t)a); }
INLINE Vec vec_min(Vec a, Vec b) { return (Vec)wasm_f64x2_pmin((v128_t)a, (v128_t)b); }
INLINE Vec vec_max(Vec a, Vec b) { return (Vec)wasm_f64x2_pmax((v128_t)a, (v128_t)b); }
INLINE Quad quad_min(Quad a, Quad b) { return (Quad)wasm_f32x4_pmin((v128_t)a, (v128_t)b); }
INLINE Quad quad_max(Quad a, Quad b) { return (Quad)wasm_f32x4_pmax((v128_t)a, (v128_t)b); }
#else
INLINE bool any(VecMask mask) { return mask[0] | mask[1]; }
INLINE unsigned lane_bits(QuadInt mask) {
  return (mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8);
}
INLINE Vec vec_abs(Vec a) { return (Vec){fabs(a[X]), fabs(a[Y])}; }
INLINE Vec vec_min(Vec a, Vec b) { return (Vec){lesser(a[X], b[X]), lesser(a[Y], b[Y])}; }
INLINE Vec vec_max(Vec a, Vec b) { return (Vec){greater(a[X], b[X]), greater(a[Y], b[Y])}; }
INLINE Quad quad_min(Quad a, Quad b) { return quad_select(b < a, b, a); }
INLINE Quad quad_max(Quad a, Quad b) { return quad_select(a < b, b, a); }
#endif

INLINE Quad all(float a) { return (Quad){a, a, a, a}; }
INLINE float sum_of(Quad a) { return (a[0] + a[1]) + (a[2] + a[3]); }
INLINE Quad quad_abs(Quad a) { return quad_max(a, -a); }
INLINE Quad quad_clamp(Quad a, Quad most) { return quad_min(quad_max(a, -most), most); }
INLINE Vec vec_clamp(Vec a, Box box) { return vec_min(vec_max(a, box.low), box.high); }

INLINE double dot(Vec a, Vec b) {
  Vec product = a * b;
  return product[X] + product[Y];
}
INLINE Vec quarter_turn(Vec a) { return (Vec){-a[Y], a[X]}; }
INLINE double cross(Vec a, Vec b) { return dot(quarter_turn(a), b); }
// Turning by a unit vector is multiplication by a complex number.
INLINE Vec turned(Vec a, Vec turn) { return turn * a[X] + quarter_turn(turn) * a[Y]; }
INLINE double length(Vec a) { return sqrt(dot(a, a)); }
INLINE bool is_zero(Vec a) { return !any(a != ORIGIN); }

// The larger of |x| and |y|: a length that needs no root.
INLINE double extent(Vec a) {
  a = vec_abs(a);
  return greater(a[X], a[Y]);
}

static inline Vec limit_length(Vec a, double most) {
  return RARELY(dot(a, a) > most * most) ? a * (most / length(a)) : a;
}

INLINE Box box_between(Vec a, Vec b) { return (Box){vec_min(a, b), vec_max(a, b)}; }
INLINE Box box_grown(Box box, double by) { return (Box){box.low - by, box.high + by}; }
INLINE Box box_around(Vec point, double reach) { return (Box){point - reach, point + reach}; }
INLINE Box box_joined(Box a, Box b) {
  return (Box){vec_min(a.low, b.low), vec_max(a.high, b.high)};
}
INLINE Box box_clamped(Box box, Box into) {
  return (Box){vec_clamp(box.low, into), vec_clamp(box.high, into)};
}
INLINE bool boxes_meet(Box a, Box b) { return !any((a.high < b.low) | (b.high < a.low)); }
INLINE bool box_holds(Box box, Vec point) { return boxes_meet(box, (Box){point, point}); }

#ifdef __wasm_simd128__
// The same value, but the compiler cannot see how it was made.
INLINE Quad opaque(Quad a) {
  __asm__("" : "+r"(a));
  return a;
}

// The compiler would break these conversions up into scalar ones.
INLINE Quad quad_of(Vec a, Vec b) {
  Quad low = opaque((Quad)wasm_f32x4_demote_f64x2_zero((v128_t)a));
  Quad high = opaque((Quad)wasm_f32x4_demote_f64x2_zero((v128_t)b));
  return SHUFFLE(low, high, 0, 1, 4, 5);
}

INLINE Vec whole_xy_of(QuadInt a) {
  return (Vec)wasm_f64x2_convert_low_i32x4((v128_t)opaque((Quad)a));
}

INLINE Vec xy_of(Quad a) { return (Vec)wasm_f64x2_promote_low_f32x4((v128_t)opaque(a)); }
#else
INLINE Quad opaque(Quad a) { return a; }

INLINE Quad quad_of(Vec a, Vec b) {
  return (Quad){(float)a[X], (float)a[Y], (float)b[X], (float)b[Y]};
}

INLINE Vec whole_xy_of(QuadInt a) { return (Vec){a[X], a[Y]}; }
INLINE Vec xy_of(Quad a) { return (Vec){a[X], a[Y]}; }
#endif

// The compiler would merge stores of a plain zero into memory.fill, which is a call out of wasm.
INLINE Quad zero_quad(void) { return opaque(all(0)); }

INLINE Vec zw_of(Quad a) { return xy_of(SHUFFLE(a, a, 2, 3, 2, 3)); }

// Four Quads, regrouped by lane.
typedef struct {
  Quad lane[4];
} Transposed;

// The compiler would fuse these shuffles into odd ones, which no processor has an instruction for.
HOT Transposed transpose(Quad a, Quad b, Quad c, Quad d) {
  Quad ab_low = SHUFFLE(a, b, 0, 4, 1, 5), ab_high = SHUFFLE(a, b, 2, 6, 3, 7);
  Quad cd_low = SHUFFLE(c, d, 0, 4, 1, 5), cd_high = SHUFFLE(c, d, 2, 6, 3, 7);
  if (IS_FULL) ab_high = opaque(ab_high), cd_high = opaque(cd_high);
  return (Transposed){{SHUFFLE(ab_low, cd_low, 0, 1, 4, 5), SHUFFLE(ab_low, cd_low, 2, 3, 6, 7),
                       SHUFFLE(ab_high, cd_high, 0, 1, 4, 5),
                       SHUFFLE(ab_high, cd_high, 2, 3, 6, 7)}};
}

#define EMPTY_BOX ((Box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

#endif
