//! An AES key in a hardware module, reached through PKCS#11, under which the master keys are kept.

use std::{env, path::PathBuf};

use cryptoki::{
    context::{CInitializeArgs, CInitializeFlags, Pkcs11},
    mechanism::{Mechanism, aead::GcmParams},
    object::{Attribute, ObjectClass, ObjectHandle},
    session::{Session, UserType},
    types::AuthPin,
};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use zeroize::Zeroizing;

use crate::fair::Seed;

const PIN: &str = "CUTCARD_HSM_PIN";
const PURPOSE: &[u8] = b"cutcard/v1/master";
const NONCE: usize = 12;

type Trouble = Box<dyn std::error::Error>;

/// Which key of which module. The PIN comes from `CUTCARD_HSM_PIN`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Hsm {
    /// The vendor's PKCS#11 library.
    pub(crate) module: PathBuf,
    /// The labels of the token and of the key in it.
    pub(crate) token: String,
    pub(crate) label: String,
}

impl Hsm {
    /// Makes the key unless the token has it. It can never leave the module.
    pub(super) fn make_key(&self) -> Result<(), String> {
        use Attribute::{Decrypt, Encrypt, Extractable, Label, Private, Sensitive, Token, ValueLen};
        self.with_session(|session| {
            if self.find(session)?.is_empty() {
                let kept = [Token(true), Private(true), Sensitive(true), Extractable(false)];
                let used =
                    [Encrypt(true), Decrypt(true), ValueLen(32.into()), Label(self.label.clone().into())];
                session.generate_key(&Mechanism::AesKeyGen, &[kept, used].concat())?;
            }
            Ok(())
        })
    }

    /// `master` under AES-GCM, after its nonce. It has been seen to open again.
    pub(super) fn wrap(&self, master: &Seed) -> Result<Vec<u8>, String> {
        let wrapped = self.with_session(|session| {
            let mut nonce = [0; NONCE];
            session.generate_random_slice(&mut nonce)?;
            let gcm = Mechanism::AesGcm(GcmParams::new(&mut nonce, PURPOSE, 128.into())?);
            let sealed = session.encrypt(&gcm, self.key(session)?, master.expose())?;
            Ok([nonce.as_slice(), &sealed].concat())
        })?;
        let is_sound = self.open(&wrapped)?.expose() == master.expose();
        is_sound.then_some(wrapped).ok_or_else(|| "the HSM does not give back what it was given".into())
    }

    pub(super) fn open(&self, wrapped: &[u8]) -> Result<Seed, String> {
        self.with_session(|session| {
            let (&(mut nonce), sealed) =
                wrapped.split_first_chunk::<NONCE>().ok_or("the wrapped key is cut short")?;
            let gcm = Mechanism::AesGcm(GcmParams::new(&mut nonce, PURPOSE, 128.into())?);
            let master = Zeroizing::new(session.decrypt(&gcm, self.key(session)?, sealed)?);
            Ok(Seed::try_from(master.as_slice()).map_err(|_| "what it guards is no key")?)
        })
    }

    fn find(&self, session: &Session) -> Result<Vec<ObjectHandle>, Trouble> {
        Ok(session.find_objects(&[
            Attribute::Class(ObjectClass::SECRET_KEY),
            Attribute::Label(self.label.clone().into()),
        ])?)
    }

    fn key(&self, session: &Session) -> Result<ObjectHandle, Trouble> {
        match self.find(session)?.as_slice() {
            &[key] => Ok(key),
            keys => {
                Err(format!("it has {} keys with the label {:?}, and must have one", keys.len(), self.label)
                    .into())
            }
        }
    }

    fn with_session<T>(&self, work: impl FnOnce(&Session) -> Result<T, Trouble>) -> Result<T, String> {
        // A module is started once in a process at a time.
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock();
        let attempt = || -> Result<T, Trouble> {
            let pin = AuthPin::from(env::var(PIN).map_err(|_| format!("put its PIN in {PIN}"))?);
            let module = Pkcs11::new(&self.module)?;
            module.initialize(CInitializeArgs::new(CInitializeFlags::OS_LOCKING_OK))?;
            let done = self.log_in(&module, &pin).and_then(|session| work(&session));
            module.finalize()?;
            done
        };
        attempt().map_err(|why| format!("the HSM's token {:?} cannot be used: {why}", self.token))
    }

    fn log_in(&self, module: &Pkcs11, pin: &AuthPin) -> Result<Session, Trouble> {
        let is_ours = |slot: &_| module.get_token_info(*slot).is_ok_and(|token| token.label() == self.token);
        let slot =
            module.get_slots_with_token()?.into_iter().find(is_ours).ok_or("the module has no such token")?;
        let session = module.open_rw_session(slot)?;
        session.login(UserType::User, Some(pin))?;
        Ok(session)
    }
}
