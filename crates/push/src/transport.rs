//! Posts a push. Any account can name an endpoint, so this connects only to public addresses.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio_rustls::rustls::crypto::ring;
use ureq::Agent;
use ureq::config::Config;
use ureq::http::{Request, Uri};
use ureq::tls::TlsConfig;
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{DefaultConnector, NextTimeout};

const PATIENCE: Duration = Duration::from_secs(10);

/// Gives the status of the answer.
pub type Transport = Box<dyn Fn(Request<Vec<u8>>) -> Result<u16, Undelivered> + Send + Sync>;

#[derive(Debug, thiserror::Error)]
pub enum Undelivered {
    #[error("its address is not public")]
    NotPublic,
    #[error("{0}")]
    Unreachable(String),
}

fn is_public(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(address) => {
            let is_special = matches!(
                address.octets(),
                [0 | 224.., ..] | [100, 64..128, ..] | [192, 0, 0, _] | [198, 18 | 19, ..]
            );
            !(is_special
                || address.is_loopback()
                || address.is_private()
                || address.is_link_local()
                || address.is_documentation())
        }
        // Global unicast, but for documentation and the tunnels that lead to any IPv4 address.
        IpAddr::V6(address) => match address.segments() {
            [0x2001, ..0x200 | 0xdb8, ..] | [0x2002, ..] => false,
            [first, ..] => (0x2000..0x3fff).contains(&first),
        },
    }
}

/// It checks the very addresses that are connected to, so a name cannot change its mind in between.
#[derive(Debug, Default)]
struct PublicResolver(DefaultResolver);

impl Resolver for PublicResolver {
    fn resolve(
        &self,
        uri: &Uri,
        config: &Config,
        timeout: NextTimeout,
    ) -> Result<ResolvedSocketAddrs, ureq::Error> {
        let addresses = self.0.resolve(uri, config, timeout)?;
        match addresses.iter().all(|address| is_public(address.ip())) {
            true => Ok(addresses),
            false => Err(ureq::Error::Other(Box::new(Undelivered::NotPublic))),
        }
    }
}

#[expect(
    deprecated,
    reason = "lettre uses ring too, and it builds with only a C compiler"
)]
pub fn public_transport() -> Transport {
    let tls =
        TlsConfig::builder().unversioned_rustls_crypto_provider(Arc::new(ring::default_provider()));
    let config = Agent::config_builder()
        .https_only(true)
        .max_redirects(0)
        .proxy(None)
        .http_status_as_error(false)
        .timeout_global(Some(PATIENCE))
        .tls_config(tls.build());
    let agent = Agent::with_parts(
        config.build(),
        DefaultConnector::new(),
        PublicResolver::default(),
    );
    Box::new(move |request| match agent.run(request) {
        Ok(response) => Ok(response.status().as_u16()),
        Err(ureq::Error::Other(cause)) if cause.is::<Undelivered>() => Err(Undelivered::NotPublic),
        Err(cause) => Err(Undelivered::Unreachable(cause.to_string())),
    })
}

#[test]
fn only_the_open_internet_is_public() {
    let private = "0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 169.254.0.1 172.16.0.1 192.168.1.1 198.18.0.1 224.0.0.1 255.255.255.255 \
        :: ::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2001::1 2002:a00:1:: fc00::1 fe80::1 ff02::1";
    for (addresses, wanted) in [
        (private, false),
        ("100.128.0.1 172.32.0.1 ::ffff:172.32.0.1 2a00::1", true),
    ] {
        for address in addresses.split_whitespace() {
            assert_eq!(is_public(address.parse().unwrap()), wanted, "{address}");
        }
    }
}
