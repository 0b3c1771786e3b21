//! The pools from which the built-in groups take their keys.
//!
//! A hybrid shares the pool of its parameter set. Only clients need keys, so a server's pools stay
//! empty. To choose a pool's options, make your own and give it to a [`Group`](crate::Group).

use sntrup_batch::Pool;
use sntrup_kem::{Sntrup653, Sntrup761, Sntrup857, Sntrup953, Sntrup1013, Sntrup1277};

// One static for each set, so that the linker drops those that a program does not name.

/// Keys for sntrup653.
pub static SNTRUP653: Pool<Sntrup653> = Pool::new();

/// Keys for sntrup761 and its hybrid.
pub static SNTRUP761: Pool<Sntrup761> = Pool::new();

/// Keys for sntrup857 and its hybrid.
pub static SNTRUP857: Pool<Sntrup857> = Pool::new();

/// Keys for sntrup953.
pub static SNTRUP953: Pool<Sntrup953> = Pool::new();

/// Keys for sntrup1013.
pub static SNTRUP1013: Pool<Sntrup1013> = Pool::new();

/// Keys for sntrup1277.
pub static SNTRUP1277: Pool<Sntrup1277> = Pool::new();
