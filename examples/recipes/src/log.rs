//! Seeing what a connection got.

pub fn key_exchange(connection: &rustls::CommonState) -> Option<String> {
    let group = connection.negotiated_key_exchange_group();
    group.map(rustls_sntrup::group_name)
}
