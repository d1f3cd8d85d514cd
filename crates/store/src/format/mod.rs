//! What a game is stored as. Each stored name is spelt out in these files, so no renaming elsewhere
//! changes one. A name may be added, and none may be changed.
//!
//! Format 2 names a space by its code, a power by its key, and a player by id. Format 1 has the same
//! shapes, with numbers for the first two and a name for the third.

// The crates that own some of these enums may add cases, and each must then be listed here.
#![deny(clippy::wildcard_enum_match_arm)]

mod containers;
mod events;
mod game;
mod judge;
mod mail;
mod names;
mod orders;
mod para_time;
mod positions;
mod state;

use std::borrow::Cow;
use std::fmt::Display;

use chancery_desk::{Desk, Roster};
use chancery_game::Variant;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// What is wrong with something stored.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Damage(String);

impl Damage {
    fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }
}

type Restored<T> = Result<T, Damage>;

/// What the codes and the ids of one game stand for.
pub struct Legend<'a> {
    variant: &'a Variant,
    /// Reading format 1 adds each name that it meets.
    pub roster: Cow<'a, Roster>,
    is_format_1: bool,
}

impl<'a> Legend<'a> {
    pub fn new(variant: &'a Variant, roster: &'a Roster) -> Self {
        Self {
            variant,
            roster: Cow::Borrowed(roster),
            is_format_1: false,
        }
    }

    pub fn of(desk: &'a Desk) -> Self {
        Self::new(desk.variant(), desk.roster())
    }

    pub fn for_format_1(variant: &'a Variant) -> Self {
        Self {
            variant,
            roster: Cow::default(),
            is_format_1: true,
        }
    }

    pub fn read<T: Storable>(&mut self, json: &str) -> Restored<T> {
        T::restore(serde_json::from_str(json).map_err(Damage::new)?, self)
    }
}

pub fn write(value: &impl Storable, variant: &Variant) -> String {
    crate::to_json(&value.store(variant))
}

pub trait Storable: Sized {
    type Stored: Serialize + DeserializeOwned;

    fn store(&self, variant: &Variant) -> Self::Stored;

    /// It refuses all that the legend does not have.
    fn restore(stored: Self::Stored, legend: &mut Legend) -> Restored<Self>;
}

/// Declares the stored type of a struct: each field, after its stored name. An `optional` one is
/// left out when it has its default. `= path` names a constructor that takes the fields in order.
macro_rules! stored_struct {
    (
        $name:ident $(= $make:path)? { $($key:literal $field:ident: $kind:ty),* $(,)? }
        $(optional { $($spare_key:literal $spare:ident: $spare_kind:ty),* $(,)? })?
    ) => {
        const _: () = {
            use $crate::format::{Legend, Restored, Storable};

            #[derive(serde::Serialize, serde::Deserialize)]
            pub struct Stored {
                $(#[serde(rename = $key)] $field: <$kind as Storable>::Stored,)*
                $($(
                    #[serde(rename = $spare_key, skip_serializing_if = "Option::is_none")]
                    $spare: Option<<$spare_kind as Storable>::Stored>,
                )*)?
            }

            impl Storable for $name {
                type Stored = Stored;

                fn store(&self, variant: &chancery_game::Variant) -> Stored {
                    Stored {
                        $($field: self.$field.store(variant),)*
                        $($($spare: $crate::format::unless_default(&self.$spare, variant),)*)?
                    }
                }

                fn restore(stored: Stored, legend: &mut Legend) -> Restored<Self> {
                    $(let $field = <$kind as Storable>::restore(stored.$field, legend)?;)*
                    $($(let $spare = <Option<$spare_kind>>::restore(stored.$spare, legend)?.unwrap_or_default();)*)?
                    Ok(stored_struct!(@make $name $($make)?; $($field)* $($($spare)*)?))
                }
            }
        };
    };
    (@make $name:ident; $($field:ident)*) => { $name { $($field),* } };
    (@make $name:ident $make:path; $($field:ident)*) => { $make($($field),*) };
}

/// Declares the stored type of an enum: each case and each of its fields, after its stored name.
macro_rules! stored_enum {
    ($name:ident { $(
        $key:literal $case:ident
        $(($($slot:ident: $slot_kind:ty),*))?
        $({ $($field_key:literal $field:ident: $kind:ty),* $(,)? })?
    ),* $(,)? }) => {
        const _: () = {
            use $crate::format::{Legend, Restored, Storable};

            #[derive(serde::Serialize, serde::Deserialize)]
            #[allow(clippy::large_enum_variant, clippy::enum_variant_names)]
            pub enum Stored {$(
                #[serde(rename = $key)]
                $case
                $(($(<$slot_kind as Storable>::Stored),*))?
                $({ $(#[serde(rename = $field_key)] $field: <$kind as Storable>::Stored),* })?
            ),*}

            #[allow(unreachable_patterns, unused_variables)]
            impl Storable for $name {
                type Stored = Stored;

                fn store(&self, variant: &chancery_game::Variant) -> Stored {
                    match self {
                        $(Self::$case $(($($slot),*))? $({ $($field),* })? => Stored::$case
                            $(($($slot.store(variant)),*))?
                            $({ $($field: $field.store(variant)),* })?,)*
                        _ => unreachable!("the lint above keeps the list whole"),
                    }
                }

                fn restore(stored: Stored, legend: &mut Legend) -> Restored<Self> {
                    Ok(match stored {$(
                        Stored::$case $(($($slot),*))? $({ $($field),* })? => Self::$case
                            $(($(<$slot_kind as Storable>::restore($slot, legend)?),*))?
                            $({ $($field: <$kind as Storable>::restore($field, legend)?),* })?,
                    )*})
                }
            }
        };
    };
}

use {stored_enum, stored_struct};

fn unless_default<T: Storable + Default + PartialEq>(
    value: &T,
    variant: &Variant,
) -> Option<T::Stored> {
    (*value != T::default()).then(|| value.store(variant))
}
