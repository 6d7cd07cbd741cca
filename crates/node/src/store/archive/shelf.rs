//! Where segments lie: a folder, or a bucket that speaks S3.

use std::{
    convert::Infallible,
    fs::File,
    io::{Read, Seek, SeekFrom},
    ops::Range,
    path::PathBuf,
    time::Duration,
};

use object_store::{
    ClientConfigKey, ObjectStoreExt, RetryConfig,
    aws::{AmazonS3, AmazonS3Builder, AmazonS3ConfigKey},
    path::Path,
};
use reqwest::Url;

use super::Block;
use crate::{files, outbound};

const SPELLING: &str = "write file:///FOLDER with the whole path, or s3://BUCKET/PREFIX";

pub(crate) enum Shelf {
    Folder(PathBuf),
    Bucket(AmazonS3, Path),
}

impl Shelf {
    /// The place that `url` names. A request to a bucket is given up after `patience`.
    pub(crate) fn at(url: &str, patience: Duration) -> Result<Self, String> {
        let parsed = Url::parse(url).map_err(|_| SPELLING)?;
        if !parsed.username().is_empty()
            || parsed.password().is_some()
            || parsed.query().is_some()
            || parsed.fragment().is_some()
        {
            return Err("the store keeps this address, so it takes no user, password, `?` or `#`".into());
        }
        match (parsed.scheme(), parsed.host_str()) {
            ("file", _) => Ok(Self::Folder(parsed.to_file_path().map_err(|()| SPELLING)?)),
            ("s3", Some(name)) => {
                let prefix = Path::from_url_path(parsed.path()).map_err(|why| why.to_string())?;
                Ok(Self::Bucket(bucket(name, patience)?, prefix))
            }
            _ => Err(SPELLING.into()),
        }
    }

    /// Stores a segment whole and durably, or not at all.
    pub(crate) fn put(&self, name: &str, bytes: Vec<u8>) -> Result<(), String> {
        match self {
            Self::Folder(folder) => files::write(&folder.join(name), bytes).map_err(|why| why.to_string()),
            Self::Bucket(bucket, prefix) => {
                let (bucket, path) = (bucket.clone(), inside(prefix, name));
                outbound::wait(async move { bucket.put(&path, bytes.into()).await.map(drop) })
            }
        }
    }

    /// The events of `block`, if it is as it was stored.
    pub(crate) fn events_of(&self, block: &Block) -> Result<Vec<Vec<u8>>, String> {
        block.open(&self.get(&block.segment, block.bytes.clone())?).map_err(|why| why.to_string())
    }

    /// Those `bytes` of a segment, or as many of them as it has.
    pub(crate) fn get(&self, name: &str, bytes: Range<u64>) -> Result<Vec<u8>, String> {
        match self {
            Self::Folder(folder) => {
                let read = || {
                    let (mut file, mut found) = (File::open(folder.join(name))?, Vec::new());
                    file.seek(SeekFrom::Start(bytes.start))?;
                    file.take(bytes.end.saturating_sub(bytes.start)).read_to_end(&mut found).map(|_| found)
                };
                read().map_err(|why| why.to_string())
            }
            Self::Bucket(bucket, prefix) => {
                let (bucket, path) = (bucket.clone(), inside(prefix, name));
                outbound::wait(async move { bucket.get_range(&path, bytes).await.map(Vec::from) })
            }
        }
    }
}

fn inside(prefix: &Path, name: &str) -> Path {
    prefix.parts().chain([name.into()]).collect()
}

/// Credentials must be named: without any the client would go asking the machine's network for some.
fn bucket(name: &str, patience: Duration) -> Result<AmazonS3, String> {
    use AmazonS3ConfigKey::{AccessKeyId, Client, RoleArn, WebIdentityTokenFile};
    let builder = AmazonS3Builder::from_env().with_bucket_name(name);
    let has = |key| builder.get_config_value(&key).is_some();
    if !(has(AccessKeyId) || has(WebIdentityTokenFile) && has(RoleArn)) {
        return Err("set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_WEB_IDENTITY_TOKEN_FILE and AWS_ROLE_ARN".into());
    }
    let retry = RetryConfig { max_retries: 2, retry_timeout: patience, ..RetryConfig::default() };
    let builder = builder
        .with_retry(retry)
        .with_config(Client(ClientConfigKey::Timeout), format!("{}s", patience.as_secs()));
    outbound::wait(async { Ok::<_, Infallible>(builder.build()) })?.map_err(|why| why.to_string())
}
