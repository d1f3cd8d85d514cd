//! Plain values, which are stored as they are, and lists of others.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use chancery_desk::{Length, Pace, Settings, Zone};
use chancery_game::Variant;
use jiff::Timestamp;
use jiff::civil::DateTime;

use super::{Legend, Restored, Storable};

macro_rules! stored_as_it_is {
    ($($name:ty),*) => {$(
        impl Storable for $name {
            type Stored = Self;

            fn store(&self, _: &Variant) -> Self {
                Clone::clone(self)
            }

            fn restore(stored: Self, _: &mut Legend) -> Restored<Self> {
                Ok(stored)
            }
        }
    )*};
}

stored_as_it_is!(bool, u8, u32, u64, usize, i64, String, Timestamp, DateTime);
// These are stored in the words that people write them in.
stored_as_it_is!(Length, Pace, Zone, Settings);

impl<T: Storable> Storable for Option<T> {
    type Stored = Option<T::Stored>;

    fn store(&self, variant: &Variant) -> Self::Stored {
        self.as_ref().map(|value| value.store(variant))
    }

    fn restore(stored: Self::Stored, legend: &mut Legend) -> Restored<Self> {
        stored.map(|value| T::restore(value, legend)).transpose()
    }
}

impl<T: Storable> Storable for Box<T> {
    type Stored = Box<T::Stored>;

    fn store(&self, variant: &Variant) -> Self::Stored {
        Box::new(T::store(self, variant))
    }

    fn restore(stored: Self::Stored, legend: &mut Legend) -> Restored<Self> {
        T::restore(*stored, legend).map(Box::new)
    }
}

impl<A: Storable, B: Storable> Storable for (A, B) {
    type Stored = (A::Stored, B::Stored);

    fn store(&self, variant: &Variant) -> Self::Stored {
        (self.0.store(variant), self.1.store(variant))
    }

    fn restore((first, second): Self::Stored, legend: &mut Legend) -> Restored<Self> {
        Ok((A::restore(first, legend)?, B::restore(second, legend)?))
    }
}

impl<T: Storable> Storable for Vec<T> {
    type Stored = Vec<T::Stored>;

    fn store(&self, variant: &Variant) -> Self::Stored {
        self.iter().map(|item| item.store(variant)).collect()
    }

    fn restore(stored: Self::Stored, legend: &mut Legend) -> Restored<Self> {
        stored
            .into_iter()
            .map(|item| T::restore(item, legend))
            .collect()
    }
}

impl<T: Storable> Storable for Arc<[T]> {
    type Stored = Vec<T::Stored>;

    fn store(&self, variant: &Variant) -> Self::Stored {
        self.iter().map(|item| item.store(variant)).collect()
    }

    fn restore(stored: Self::Stored, legend: &mut Legend) -> Restored<Self> {
        Vec::restore(stored, legend).map(Arc::from)
    }
}

impl<T: Storable + Ord> Storable for BTreeSet<T> {
    type Stored = Vec<T::Stored>;

    fn store(&self, variant: &Variant) -> Self::Stored {
        self.iter().map(|item| item.store(variant)).collect()
    }

    fn restore(stored: Self::Stored, legend: &mut Legend) -> Restored<Self> {
        Vec::restore(stored, legend).map(Self::from_iter)
    }
}

impl<K: Storable<Stored: Ord> + Ord, V: Storable> Storable for BTreeMap<K, V> {
    type Stored = BTreeMap<K::Stored, V::Stored>;

    fn store(&self, variant: &Variant) -> Self::Stored {
        self.iter()
            .map(|(key, value)| (key.store(variant), value.store(variant)))
            .collect()
    }

    fn restore(stored: Self::Stored, legend: &mut Legend) -> Restored<Self> {
        stored
            .into_iter()
            .map(|pair| Storable::restore(pair, legend))
            .collect::<Restored<Vec<(K, V)>>>()
            .map(Self::from_iter)
    }
}
