use super::weights::{Season, Weights};

impl Weights {
    /// Those that the `train` example printed last.
    pub const LEARNED: Self = Weights {
        spring: Season {
            army: [2.808, 1.728, 0.771, 0.283, 0.280],
            fleet: [3.745, 2.036, 0.990, 0.459, 0.251],
            fading: 0.309,
            by_sea: 0.341,
            inland: 0.244,
            unbuilt: 0.687,
            owner: 1.715,
            home: 0.370,
            size: 0.463,
            nobody: 2.839,
            distraction: 0.375,
        },
        fall: Season {
            army: [4.940, 2.709, 0.532, 0.276, 0.197],
            fleet: [4.269, 2.196, 0.432, 0.378, 0.170],
            fading: 0.395,
            by_sea: 0.439,
            inland: 0.195,
            unbuilt: 0.117,
            owner: 1.250,
            home: 0.330,
            size: 0.736,
            nobody: 1.196,
            distraction: 0.195,
        },
        in_hand: 0.150,
        lure: 0.257,
        lure_fading: 0.255,
    };
}
