//! The points and weights of the multiplier, derived at compile time.

use crate::quotient::quotient;
use crate::ring::modulus::{Modulus, Twiddle, Twiddles};
use crate::simd::RowWise;

/// Coefficients in a piece: six rows.
const PIECE: usize = 96;
/// The most pairs of terms in a dense sum.
pub(crate) const MAX_PAIRS: usize = 7;
const MAX_TERMS: usize = 2 * MAX_PAIRS;
pub(crate) const MAX_COSETS: usize = 2 * MAX_TERMS;

/// The weights of one dense sum, centred and in Montgomery form.
pub(crate) type Weights = [[i16; 2]; MAX_PAIRS];
/// The weights of a dense sum of at most four terms, centred, and each one twice.
pub(super) type PlainWeights = [[i16; 2]; 4];
/// Six constants for each coset.
pub(super) type PerCoset = [Twiddles<MAX_COSETS>; 6];

/// The cosets needed to determine `coefficients` coefficients. They come in pairs.
pub(super) const fn cosets_for(coefficients: usize) -> usize {
    quotient::<PIECE>(coefficients + PIECE - 1).next_multiple_of(2)
}

/// The first coset of each vector.
#[inline(always)]
pub(super) fn cosets<S: RowWise>() -> impl Iterator<Item = usize> {
    (0..MAX_COSETS >> (S::ROWS - 1)).map(|vector| vector * S::ROWS)
}

/// The multiplier's constants for one ring.
#[expect(missing_debug_implementations, reason = "not reachable from outside")]
pub struct Plan {
    pub(crate) p: usize,
    pub(crate) modulus: Modulus,
    /// Whether `q` leaves so little room in a lane that the kernels must reduce more often.
    pub(crate) tight: bool,
    /// `ω²`.
    pub(super) cube_root: Twiddle,
    /// The points `z`.
    pub(super) points: PerCoset,
    /// Evaluates an element.
    pub(super) element: Evaluation,
    /// Stand in for the weights of `element` if it is small, unless the plan is tight.
    pub(super) plain_weights: [[PlainWeights; 2]; MAX_TERMS],
    /// Recovers a product of two elements.
    pub(super) product: Interpolation,
    /// Recovers one that is known to be no longer than an element, from half as many points.
    pub(super) short_product: Interpolation,
}

/// Evaluates a polynomial of `n` pieces, for an even `n`, by steps 3 and 4 of the [derivation](super).
pub(super) struct Evaluation {
    pub(super) pieces: usize,
    /// For each pair of cosets, the weights that give half the sum and half the difference.
    pub(super) weights: [[Weights; 2]; MAX_TERMS],
    pub(super) twist: PerCoset,
}

/// Undoes the [`Evaluation`] of `n` pieces on the first `n` cosets, and multiplies by 2¹⁶.
pub(super) struct Interpolation {
    /// Also divides by the 6 that the Fourier transforms leave.
    pub(super) untwist: PerCoset,
    /// For each `i < n/2`, the weights that give half the sum and half the difference of pieces.
    pub(super) weights: [[Weights; 2]; MAX_TERMS],
}

/// The points, as powers of a generator of `Z/q`.
#[derive(Clone, Copy)]
struct Points {
    modulus: Modulus,
    /// The generator to each `i` and `128·i`. Exponentiating for each point is slow to compile.
    table: [[i16; 128]; 2],
}

impl Points {
    const fn new(q: i16) -> Self {
        assert!(q % 6 == 1);
        let modulus = Modulus::new(q);
        let (mut base, mut table) = (modulus.generator(), [[1; 128]; 2]);
        each!(level in 0, 2 => {
            each!(i in 1, 128 => table[level][i] = modulus.mul(table[level][i - 1], base));
            base = modulus.mul(table[level][127], base);
        });
        Self { modulus, table }
    }

    /// The generator to any power.
    const fn exp(&self, log: i32) -> i16 {
        let log = log.rem_euclid(self.modulus.q as i32 - 1) as usize;
        let [low, high] = &self.table;
        self.modulus.mul(low[log % 128], high[log / 128])
    }

    /// `(ζₖ·ωʲ)^exponent`. With generator `γ`, the `ζₖ` are `γ, γ⁻¹, γ², γ⁻², …`.
    const fn power(&self, k: usize, j: usize, exponent: i32) -> i16 {
        let sign = if k.is_multiple_of(2) { 1 } else { -1 };
        let log = sign * (k as i32 / 2 + 1) + j as i32 * (self.modulus.q as i32 / 6);
        self.exp(log * exponent)
    }

    /// `scale` times the twists of `n` pieces to the power `sign`.
    const fn twists(&self, n: usize, sign: i32, scale: i16) -> PerCoset {
        let m = &self.modulus;
        let mut table = [Twiddles::ZERO; 6];
        each!(k in 0, MAX_COSETS => each!(r in 0, 6 => {
            let twist = self.power(k, 0, sign * (r + 3 * (n - 1)) as i32);
            table[r].set(k, m.twiddle(m.mul(scale, twist)));
        }));
        table
    }

    /// `ζᵉ + ζ⁻ᵉ` and `ζᵉ − ζ⁻ᵉ`, with a row for each pair of cosets and a column for each
    /// `i < n/2`.
    const fn symmetric_parts(&self, n: usize) -> [Matrix; 2] {
        let mut parts = [[[0; MAX_TERMS]; MAX_TERMS]; 2];
        each!(k in 0, MAX_TERMS => each!(i in 0, n / 2 => {
            let e = 6 * i as i32 - 3 * (n as i32 - 1);
            let (direct, reciprocal) = (self.power(2 * k, 0, e), self.power(2 * k, 0, -e));
            (parts[0][k][i], parts[1][k][i]) = (direct + reciprocal, direct - reciprocal);
        }));
        parts
    }

    /// The points themselves.
    const fn by_coset(&self) -> PerCoset {
        let mut table = [Twiddles::ZERO; 6];
        each!(k in 0, MAX_COSETS => each!(j in 0, 6 => {
            table[j].set(k, self.modulus.twiddle(self.power(k, j, 1)));
        }));
        table
    }
}

impl Plan {
    pub(crate) const fn new(p: usize, q: i16) -> Self {
        let points = Points::new(q);
        let (m, tight) = (points.modulus, q > 5000);
        assert!(
            tight || cosets_for(p) == 8,
            "`plain_weights` are for eight pieces"
        );
        Self {
            p,
            modulus: m,
            tight,
            cube_root: m.twiddle(points.exp(q as i32 / 3)),
            points: points.by_coset(),
            element: Evaluation::new(points, cosets_for(p)),
            plain_weights: plain(&m, points.symmetric_parts(cosets_for(p))),
            product: Interpolation::new(points, cosets_for(2 * p - 1)),
            short_product: Interpolation::new(points, cosets_for(p)),
        }
    }
}

impl Evaluation {
    const fn new(points: Points, pieces: usize) -> Self {
        Self {
            pieces,
            weights: halved(&points.modulus, points.symmetric_parts(pieces)),
            twist: points.twists(pieces, 1, 1),
        }
    }
}

impl Interpolation {
    const fn new(points: Points, n: usize) -> Self {
        let m = &points.modulus;
        let [sums, differences] = points.symmetric_parts(n);
        Self {
            untwist: points.twists(n, -1, m.montgomery(m.pow(6, -1))),
            weights: halved(m, [invert(m, sums, n / 2), invert(m, differences, n / 2)]),
        }
    }
}

/// Half of each row of two matrices, as weights.
const fn halved(m: &Modulus, parts: [Matrix; 2]) -> [[Weights; 2]; MAX_TERMS] {
    let half = m.montgomery(m.pow(2, -1));
    let mut weights = [[[[0; 2]; MAX_PAIRS]; 2]; MAX_TERMS];
    each!(part in 0, 2 => each!(row in 0, MAX_TERMS => each!(i in 0, MAX_TERMS => {
        weights[row][part][i / 2][i % 2] = m.mul(parts[part][row][i], half);
    })));
    weights
}

/// Half of the first four columns of two matrices.
const fn plain(m: &Modulus, parts: [Matrix; 2]) -> [[PlainWeights; 2]; MAX_TERMS] {
    let (half, mut weights) = (m.pow(2, -1), [[[[0; 2]; 4]; 2]; MAX_TERMS]);
    each!(part in 0, 2 => each!(row in 0, MAX_TERMS => each!(i in 0, 4 => {
        weights[row][part][i] = [m.mul(parts[part][row][i], half); 2];
    })));
    weights
}

type Matrix = [[i16; MAX_TERMS]; MAX_TERMS];

/// Gauss–Jordan elimination on the leading `n × n` block. Distinct points make every leading
/// minor nonzero, so no rows need exchanging.
const fn invert(m: &Modulus, mut matrix: Matrix, n: usize) -> Matrix {
    each!(pivot in 0, n => {
        assert!(m.centre(matrix[pivot][pivot] as i32) != 0);
        let scale = m.pow(matrix[pivot][pivot], -1);
        matrix[pivot][pivot] = 1;
        each!(j in 0, n => matrix[pivot][j] = m.mul(matrix[pivot][j], scale));
        each!(i in 0, n => if i != pivot {
            let factor = matrix[i][pivot] as i32;
            matrix[i][pivot] = 0;
            each!(j in 0, n => {
                matrix[i][j] = m.centre(matrix[i][j] as i32 - factor * matrix[pivot][j] as i32);
            });
        });
    });
    matrix
}
