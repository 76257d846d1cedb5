//! Who may call: TLS, client certificates and bearer tokens.

use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use aws_lc_rs::digest::{Digest, SHA256, digest};
use http::{HeaderMap, header};
use subtle::ConstantTimeEq;
use tokio::sync::watch;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::pki_types::pem::{self, PemObject};
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::server::WebPkiClientVerifier;
use tokio_rustls::rustls::{RootCertStore, ServerConfig, crypto};
use tonic::Status;

use super::config::Config;
use crate::disk;
use crate::text::{decode, is_space};

/// The secrets now in force. A reload replaces them for new connections and new calls.
pub struct Access(watch::Sender<Secrets>);

impl Access {
    /// Loads the keys and tokens, and checks that they are enough for listening on `address`.
    pub fn load(config: &Config, address: SocketAddr) -> Result<Self> {
        let secrets = Secrets::read(config)?;
        if !address.ip().to_canonical().is_loopback() {
            ensure!(
                secrets.tokens.is_some()
                    || config.tls_client_ca.is_some()
                    || config.allow_anonymous,
                "{address} is not a loopback address, so anyone who reaches it could call; \
                 give --token-file or --tls-client-ca, or else --allow-anonymous"
            );
            if secrets.tokens.is_some() && secrets.tls.is_none() {
                tracing::warn!("tokens will cross the network in clear text; see --tls-cert");
            }
        }
        Ok(Self(watch::Sender::new(secrets)))
    }

    /// Reads the files again. If any of them is bad, nothing changes.
    pub fn reload(&self, config: &Config) {
        match Secrets::read(config) {
            Ok(secrets) => {
                self.0.send_replace(secrets);
                tracing::info!("reloaded the tokens and certificates");
            }
            Err(error) => tracing::error!(
                error = format!("{error:#}"),
                "kept the old tokens and certificates"
            ),
        }
    }

    pub fn tls(&self) -> Option<TlsAcceptor> {
        self.0.borrow().tls.clone()
    }

    /// Returns which of the tokens a call has, or `None` if the server asks for none.
    pub fn check_token(&self, headers: &HeaderMap) -> Result<Option<usize>, Status> {
        let Some(tokens) = &self.0.borrow().tokens else {
            return Ok(None);
        };
        let given = headers
            .get(header::AUTHORIZATION)
            .and_then(|value| value.to_str().ok()?.split_once(' '))
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
            .map(|(_, token)| digest(&SHA256, token.trim().as_bytes()))
            .ok_or_else(|| Status::unauthenticated("the call has no bearer token"))?;
        match tokens.iter().position(|token| token.as_ref().ct_eq(given.as_ref()).into()) {
            None => Err(Status::unauthenticated("the bearer token is not known")),
            known => Ok(known),
        }
    }
}

struct Secrets {
    tls: Option<TlsAcceptor>,
    /// Digests all have one length, so comparing them does not give away a token's.
    tokens: Option<Vec<Digest>>,
}

impl Secrets {
    fn read(config: &Config) -> Result<Self> {
        let tls = match (&config.tls_cert, &config.tls_key, &config.tls_client_ca) {
            (Some(cert), Some(key), client_ca) => {
                Some(acceptor(cert, key, client_ca.as_deref(), config.web)?)
            }
            (None, None, None) => None,
            _ => bail!("TLS needs both --tls-cert and --tls-key"),
        };
        let tokens = config.token_file.as_deref().map(read_tokens).transpose()?;
        let digests =
            |tokens: Vec<String>| tokens.iter().map(|t| digest(&SHA256, t.as_bytes())).collect();
        Ok(Self {
            tls,
            tokens: config.own_token.clone().map(|token| vec![token]).or(tokens).map(digests),
        })
    }
}

/// The tokens in a file, of which there is at least one. Blank lines and `#` comments are skipped.
pub fn read_tokens(path: &Path) -> Result<Vec<String>> {
    let name = path.display();
    let bytes = disk::read(path).with_context(|| format!("cannot read the token file {name}"))?;
    let mut tokens = Vec::new();
    for (line, text) in (1..).zip(decode(&bytes).lines().flat_map(|line| line.split('\r'))) {
        let token = text.trim_matches(is_space);
        if !token.is_empty() && !token.starts_with('#') {
            let is_valid = token.bytes().all(|byte| byte.is_ascii_graphic());
            ensure!(is_valid, "{name}:{line}: a token must be printable ASCII with no spaces");
            tokens.push(token.to_owned());
        }
    }
    ensure!(!tokens.is_empty(), "the token file {name} has no token");
    Ok(tokens)
}

/// A PEM file, and the certificates in it, of which there is at least one.
pub struct Certificates {
    pub pem: Vec<u8>,
    chain: Vec<CertificateDer<'static>>,
}

pub fn read_certificates(path: &Path) -> Result<Certificates> {
    let context = || format!("cannot read a certificate from {}", path.display());
    let pem = disk::read(path).map_err(pem::Error::Io).with_context(context)?;
    let chain = CertificateDer::pem_slice_iter(&pem)
        .collect::<Result<Vec<_>, _>>()
        .with_context(context)?;
    ensure!(!chain.is_empty(), "{} has no PEM certificate", path.display());
    Ok(Certificates { pem, chain })
}

/// A PEM file that has a private key.
pub fn read_key(path: &Path) -> Result<Vec<u8>> {
    let context = || format!("cannot read a private key from {}", path.display());
    let pem = disk::read(path).with_context(context)?;
    let text = decode(&pem);
    ensure!(
        !text.contains("BEGIN ENCRYPTED") && !text.contains("Proc-Type: 4,ENCRYPTED"),
        "{}: it is encrypted; write it without its passphrase with `openssl pkey -in KEY -out NEW`",
        context()
    );
    PrivateKeyDer::from_pem_slice(&pem).with_context(context)?;
    Ok(pem)
}

fn acceptor(
    cert: &Path,
    key: &Path,
    client_ca: Option<&Path>,
    takes_http1: bool,
) -> Result<TlsAcceptor> {
    let provider = Arc::new(crypto::aws_lc_rs::default_provider());
    let verifier = match client_ca {
        None => WebPkiClientVerifier::no_client_auth(),
        Some(path) => {
            let mut roots = RootCertStore::empty();
            for certificate in read_certificates(path)?.chain {
                roots
                    .add(certificate)
                    .with_context(|| format!("bad certificate in {}", path.display()))?;
            }
            WebPkiClientVerifier::builder_with_provider(roots.into(), Arc::clone(&provider))
                .build()?
        }
    };
    let private_key = PrivateKeyDer::from_pem_slice(&read_key(key)?)?;
    let mut tls = ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()?
        .with_client_cert_verifier(verifier)
        .with_single_cert(read_certificates(cert)?.chain, private_key)
        .with_context(|| {
            format!("cannot use the certificate {} with the key {}", cert.display(), key.display())
        })?;
    tls.alpn_protocols = vec![b"h2".to_vec()];
    if takes_http1 {
        tls.alpn_protocols.push(b"http/1.1".to_vec());
    }
    Ok(Arc::new(tls).into())
}
