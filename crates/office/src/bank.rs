//! The variant bank: the site's own variants, which anybody may read and play.

use std::sync::Arc;

use chancery_design::{DesignError, Draft};
use chancery_game::Variant;
use chancery_store::{Account, Banked};
use jiff::Timestamp;

use crate::{Caller, Done, Office, OfficeError, require};

const MOST_VARIANTS: usize = 20;
/// Withdrawn ones keep their names and their files, so they have a limit too.
const MOST_EVER: usize = 100;
const MOST_VERSIONS: u32 = 100;

impl Office {
    /// The latest version of each that is not withdrawn.
    pub fn bank(&self) -> Done<Vec<Banked>> {
        Ok(self
            .store
            .bank()?
            .into_iter()
            .filter(|banked| !banked.is_withdrawn)
            .collect())
    }

    /// The latest first. There are none of a built-in variant.
    pub fn versions(&self, name: &str) -> Done<Vec<Banked>> {
        Ok(self.store.versions(name)?)
    }

    /// A built-in variant, the latest version of one in the bank, or the version in a key such as `south-america@3`.
    pub fn variant(&self, key: &str) -> Done<(Arc<Variant>, Option<Banked>)> {
        if let Some(variant) = Variant::built_in(key) {
            return Ok((variant, None));
        }
        let (name, version) = key
            .trim()
            .split_once('@')
            .map_or((key.trim(), None), |(name, version)| (name, Some(version)));
        let is_meant = |banked: &Banked| {
            !banked.is_withdrawn
                && version.is_none_or(|version| version == banked.version.to_string())
        };
        let banked = self
            .versions(name)?
            .into_iter()
            .find(is_meant)
            .ok_or_else(|| OfficeError::NoSuchVariant(key.to_owned()))?;
        let variant = Variant::from_sources(self.store.banked_sources(&banked)?);
        Ok((
            Arc::new(variant.map_err(|error| DesignError::File(error.to_string()))?),
            Some(banked),
        ))
    }

    /// Makes the design the next version of the variant that has its name, unless it is the latest already.
    pub fn save_to_bank(
        &self,
        account: &Account,
        design: i64,
        seen: u32,
        now: Timestamp,
    ) -> Done<Banked> {
        self.writing(|| {
            self.check_may_design(account)?;
            let variant =
                Draft::read(&self.design_as_seen(account, design, seen)?.source)?.playable()?;
            let (name, bank) = (variant.name().to_lowercase(), self.store.bank()?);
            let latest = bank.iter().find(|banked| banked.name == name);
            let is_free = Variant::built_in(&name).is_none()
                && latest.is_none_or(|latest| latest.account == account.id && !latest.is_withdrawn);
            require(is_free, OfficeError::VariantTaken(name.clone()))?;
            check_miller(&variant, &bank)?;
            match latest {
                Some(latest) if self.store.banked_sources(latest)? == variant.sources() => {
                    return Ok(latest.clone());
                }
                Some(latest) => require(
                    latest.version < MOST_VERSIONS,
                    OfficeError::EnoughDesigns(MOST_VERSIONS as usize, "versions of a variant"),
                ),
                None => {
                    let own = || bank.iter().filter(|banked| banked.account == account.id);
                    let has_room = own().filter(|banked| !banked.is_withdrawn).count()
                        < MOST_VARIANTS
                        && own().count() < MOST_EVER;
                    require(
                        has_room,
                        OfficeError::EnoughDesigns(MOST_VARIANTS, "variants in the bank"),
                    )
                }
            }?;
            self.store.bank_variant(
                &variant,
                latest.map_or(1, |latest| latest.version + 1),
                account,
                now,
            )?;
            self.versions(&name)?
                .into_iter()
                .next()
                .ok_or(OfficeError::NoSuchVariant(name))
        })
    }

    /// Whether `caller` saved it, or owns the site.
    pub fn may_withdraw(&self, caller: &Caller, banked: &Banked) -> bool {
        caller
            .account()
            .is_some_and(|account| account.id == banked.account)
            || caller.require_owner().is_ok()
    }

    /// Its games go on, and its name stays taken.
    pub fn withdraw_variant(&self, caller: &Caller, name: &str) -> Done {
        self.writing(|| {
            let latest = self
                .versions(name)?
                .into_iter()
                .next()
                .ok_or_else(|| OfficeError::NoSuchVariant(name.to_owned()))?;
            require(
                self.may_withdraw(caller, &latest),
                crate::AccessError::OnlyFor("its designer and the site's owner"),
            )?;
            Ok(self.store.withdraw_variant(&latest.name)?)
        })
    }
}

/// The letters end the numbers of its games, so no two variants may share them.
fn check_miller(variant: &Variant, bank: &[Banked]) -> Done {
    let Some(letters) = variant.miller_code() else {
        return Ok(());
    };
    require(
        chancery_records::is_miller_code(letters),
        OfficeError::BadMiller,
    )?;
    let banked = bank
        .iter()
        .filter(|other| other.name != variant.name().to_lowercase());
    let mut others = banked
        .map(|other| (other.miller.clone(), other.title.clone()))
        .chain(Variant::all_built_in().map(|other| {
            (
                other.miller_code().map(str::to_owned),
                other.title().to_owned(),
            )
        }));
    others
        .find(|other| other.0.as_deref() == Some(letters))
        .map_or(Ok(()), |(_, title)| {
            Err(OfficeError::MillerTaken(letters.to_owned(), title))
        })
}
