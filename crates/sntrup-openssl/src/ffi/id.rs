//! The numbers of `<openssl/core_dispatch.h>`, under its names without `OSSL_` or `OSSL_FUNC_`.

use std::ffi::c_int;

pub const OP_KEYMGMT: c_int = 10;
pub const OP_KEM: c_int = 14;
pub const OP_ENCODER: c_int = 20;
pub const OP_DECODER: c_int = 21;

pub const CORE_GET_PARAMS: c_int = 2;
pub const CORE_NEW_ERROR: c_int = 5;
pub const CORE_SET_ERROR_DEBUG: c_int = 6;
pub const CORE_VSET_ERROR: c_int = 7;
pub const BIO_READ_EX: c_int = 42;
pub const BIO_WRITE_EX: c_int = 43;

pub const PROVIDER_TEARDOWN: c_int = 1024;
pub const PROVIDER_GETTABLE_PARAMS: c_int = 1025;
pub const PROVIDER_GET_PARAMS: c_int = 1026;
pub const PROVIDER_QUERY_OPERATION: c_int = 1027;
pub const PROVIDER_GET_REASON_STRINGS: c_int = 1029;
pub const PROVIDER_GET_CAPABILITIES: c_int = 1030;

pub const KEYMGMT_NEW: c_int = 1;
pub const KEYMGMT_GEN_INIT: c_int = 2;
pub const KEYMGMT_GEN_SET_TEMPLATE: c_int = 3;
pub const KEYMGMT_GEN_SET_PARAMS: c_int = 4;
pub const KEYMGMT_GEN_SETTABLE_PARAMS: c_int = 5;
pub const KEYMGMT_GEN: c_int = 6;
pub const KEYMGMT_GEN_CLEANUP: c_int = 7;
pub const KEYMGMT_LOAD: c_int = 8;
pub const KEYMGMT_FREE: c_int = 10;
pub const KEYMGMT_GET_PARAMS: c_int = 11;
pub const KEYMGMT_GETTABLE_PARAMS: c_int = 12;
pub const KEYMGMT_SET_PARAMS: c_int = 13;
pub const KEYMGMT_SETTABLE_PARAMS: c_int = 14;
pub const KEYMGMT_HAS: c_int = 21;
pub const KEYMGMT_VALIDATE: c_int = 22;
pub const KEYMGMT_MATCH: c_int = 23;
pub const KEYMGMT_IMPORT: c_int = 40;
pub const KEYMGMT_IMPORT_TYPES: c_int = 41;
pub const KEYMGMT_EXPORT: c_int = 42;
pub const KEYMGMT_EXPORT_TYPES: c_int = 43;
pub const KEYMGMT_DUP: c_int = 44;

pub const KEM_NEWCTX: c_int = 1;
pub const KEM_ENCAPSULATE_INIT: c_int = 2;
pub const KEM_ENCAPSULATE: c_int = 3;
pub const KEM_DECAPSULATE_INIT: c_int = 4;
pub const KEM_DECAPSULATE: c_int = 5;
pub const KEM_FREECTX: c_int = 6;
pub const KEM_DUPCTX: c_int = 7;
pub const KEM_SET_CTX_PARAMS: c_int = 10;
pub const KEM_SETTABLE_CTX_PARAMS: c_int = 11;

pub const ENCODER_NEWCTX: c_int = 1;
pub const ENCODER_FREECTX: c_int = 2;
pub const ENCODER_SET_CTX_PARAMS: c_int = 5;
pub const ENCODER_SETTABLE_CTX_PARAMS: c_int = 6;
pub const ENCODER_DOES_SELECTION: c_int = 10;
pub const ENCODER_ENCODE: c_int = 11;

pub const DECODER_NEWCTX: c_int = 1;
pub const DECODER_FREECTX: c_int = 2;
pub const DECODER_DOES_SELECTION: c_int = 10;
pub const DECODER_DECODE: c_int = 11;
pub const DECODER_EXPORT_OBJECT: c_int = 20;
