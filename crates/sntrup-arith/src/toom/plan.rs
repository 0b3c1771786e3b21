//! The points and weights of the multiplier, derived at compile time.

use crate::modulus::{Modulus, Twiddle};

/// Coefficients in a piece: six rows.
pub(crate) const PIECE: usize = 96;
/// The most pairs of terms in a dense sum.
pub(crate) const MAX_PAIRS: usize = 7;
const MAX_TERMS: usize = 2 * MAX_PAIRS;
pub(crate) const MAX_COSETS: usize = 2 * MAX_TERMS;

/// The weights of one dense sum, centred and in Montgomery form.
pub(crate) type Weights = [[i16; 2]; MAX_PAIRS];
/// One constant for each point.
pub(crate) type PerPoint = [[Twiddle; 6]; MAX_COSETS];

/// The cosets needed to determine `coefficients` coefficients. They come in pairs.
pub(crate) const fn cosets_for(coefficients: usize) -> usize {
    coefficients.div_ceil(PIECE).next_multiple_of(2)
}

/// The multiplier's constants for one ring.
pub(crate) struct Plan {
    pub(crate) p: usize,
    pub(crate) modulus: Modulus,
    /// Whether `q` leaves so little room in a lane that the kernels must reduce more often.
    pub(crate) tight: bool,
    /// `ω²`.
    pub(super) cube_root: Twiddle,
    /// The points `z`.
    pub(super) points: PerPoint,
    /// `evaluation[r][k]` holds `ζₖ⁶ⁱ⁺ʳ` for each piece `i`.
    pub(super) evaluation: [[Weights; MAX_COSETS]; 6],
    /// Recovers a product of two elements.
    pub(super) product: Interpolation,
}

/// Recovers a polynomial from its values, divided by 2¹⁶, on the first `K` cosets.
///
/// For each `r`, the inverse transform of size 6 leaves `6·Σ c₆ᵢ₊ᵣ·ζ⁶ⁱ⁺ʳ`. Untwisting makes that
/// `Σ c₆ᵢ₊ᵣ·ζᵉ` with `e = 6i − 3(K−1)`, where pieces `i` and `K−1−i` have opposite exponents. So the
/// sum of the values at `ζ` and `1/ζ` depends only on the sums of those pieces, and the difference
/// only on their differences.
pub(crate) struct Interpolation {
    pub(super) untwist: PerPoint,
    /// For each `i < K/2`, the weights that give half the sum and half the difference.
    pub(super) weights: [[Weights; 2]; MAX_TERMS],
}

/// The points, as powers of a generator of `Z/q`.
#[derive(Clone, Copy)]
pub(crate) struct Points {
    modulus: Modulus,
    generator: i16,
}

impl Points {
    pub(crate) const fn new(q: i16) -> Self {
        assert!(q % 6 == 1);
        let modulus = Modulus::new(q);
        let generator = modulus.generator();
        Self { modulus, generator }
    }

    /// `(ζₖ·ωʲ)^exponent`. With generator `γ`, the `ζₖ` are `γ, γ⁻¹, γ², γ⁻², …`.
    const fn power(&self, k: usize, j: usize, exponent: i32) -> i16 {
        let sign = if k.is_multiple_of(2) { 1 } else { -1 };
        let log = sign * (k as i32 / 2 + 1) + j as i32 * (self.modulus.q as i32 / 6);
        self.modulus.pow(self.generator, log * exponent)
    }

    /// `z^exponent` for each point.
    pub(crate) const fn powers(&self, exponent: i32) -> PerPoint {
        let mut table = [[self.modulus.twiddle(0); 6]; MAX_COSETS];
        each!(k in 0, MAX_COSETS => each!(j in 0, 6 => {
            table[k][j] = self.modulus.twiddle(self.power(k, j, exponent));
        }));
        table
    }
}

impl Plan {
    pub(crate) const fn new(p: usize, q: i16) -> Self {
        let points = Points::new(q);
        let m = points.modulus;
        let cosets = cosets_for(2 * p - 1);

        let mut evaluation = [[[[0; 2]; MAX_PAIRS]; MAX_COSETS]; 6];
        each!(k in 0, cosets => {
            let zeta = points.power(k, 0, 1);
            let mut weight = m.montgomery(1);
            each!(i in 0, p.div_ceil(PIECE) => each!(r in 0, 6 => {
                evaluation[r][k][i / 2][i % 2] = weight;
                weight = m.mul(weight, zeta);
            }));
        });

        Self {
            p,
            modulus: m,
            tight: q > 5000,
            cube_root: m.twiddle(m.pow(points.generator, q as i32 / 3)),
            points: points.powers(1),
            evaluation,
            product: Interpolation::new(points, cosets),
        }
    }
}

impl Interpolation {
    pub(crate) const fn new(points: Points, cosets: usize) -> Self {
        let m = points.modulus;
        let centre = 3 * (cosets as i32 - 1);

        let scale = m.montgomery(m.pow(6, -1));
        let mut untwist = [[m.twiddle(0); 6]; MAX_COSETS];
        each!(k in 0, cosets => each!(r in 0, 6 => {
            untwist[k][r] = m.twiddle(m.mul(scale, points.power(k, 0, -centre - r as i32)));
        }));

        let terms = cosets / 2;
        let half = m.montgomery(m.pow(2, -1));
        let mut weights = [[[[0; 2]; MAX_PAIRS]; 2]; MAX_TERMS];
        each!(part in 0, 2 => {
            let sign = if part == 0 { 1 } else { -1 };
            let mut matrix = [[0; MAX_TERMS]; MAX_TERMS];
            each!(k in 0, terms => each!(i in 0, terms => {
                let e = 6 * i as i32 - centre;
                matrix[k][i] = points.power(2 * k, 0, e) + sign * points.power(2 * k, 0, -e);
            }));
            let inverse = invert(&m, matrix, terms);
            each!(i in 0, terms => each!(k in 0, terms => {
                weights[i][part][k / 2][k % 2] = m.mul(inverse[i][k], half);
            }));
        });
        Self { untwist, weights }
    }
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
