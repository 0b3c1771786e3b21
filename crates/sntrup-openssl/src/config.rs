//! The settings in the provider's section of an OpenSSL configuration file.

use std::ops::RangeInclusive;
use std::time::Duration;

use sntrup_batch::PoolOptions;

use crate::error::Error;
use crate::group::{GROUPS, Group};

pub struct Config {
    pub pool: PoolOptions,
    pub has_key_files: bool,
    /// [`GROUPS`], with the code points that were set.
    pub groups: [Group; GROUPS.len()],
}

impl Config {
    /// OpenSSL gives a provider no list of its settings, only a way to `look_up` each.
    pub fn read(look_up: impl Fn(&str) -> Option<String>) -> Result<Self, Error> {
        let setting = |key: &str| {
            spellings(key).into_iter().find_map(|key| {
                let value = look_up(&key)?;
                Some(Setting { key, value })
            })
        };

        let mut pool = PoolOptions::new();
        if let Some(setting) = setting("max_batch") {
            pool = pool.max_batch(setting.batch_size()?);
        }
        // Without it the pool keeps keys only for a load that will use them at once.
        if let Some(setting) = setting("max_age") {
            pool = pool.max_age(setting.duration()?);
        }
        if let Some(setting) = setting("pooling")
            && !setting.switch()?
        {
            pool = pool.unpooled();
        }

        let has_key_files = setting("key_files").map_or(Ok(true), |setting| setting.switch())?;

        let mut groups = GROUPS;
        let mut moved = Vec::new();
        for (index, group) in groups.iter_mut().enumerate() {
            if let Some(setting) = setting(&format!("code_point.{}", group.name.to_string_lossy()))
            {
                group.code_point = setting.code_point()?;
                moved.push((index, setting));
            }
        }
        // Only now, so that two groups can trade places.
        for (index, setting) in moved {
            let Group {
                name, code_point, ..
            } = groups[index];
            let clashes = |other: &&Group| other.code_point == code_point && other.name != name;
            if let Some(other) = groups.iter().find(clashes) {
                let other = other.name.to_string_lossy();
                return Err(setting.refuse(&format!("{other} has the same code point")));
            }
        }
        Ok(Self {
            pool,
            has_key_files,
            groups,
        })
    }
}

/// `key` with each word in lower case, in upper case or capitalised, since a look-up must match
/// exactly. The one in lower case comes first.
fn spellings(key: &str) -> Vec<String> {
    let words = key.split_inclusive(['_', '.']);
    words.fold(vec![String::new()], |starts, word| {
        let upper = word.to_ascii_uppercase();
        let forms = [word, &upper, &[&upper[..1], &word[1..]].concat()];
        let extend = |start: &String| forms.map(|form| [start, form].concat());
        starts.iter().flat_map(extend).collect()
    })
}

struct Setting {
    key: String,
    value: String,
}

impl Setting {
    fn batch_size(&self) -> Result<usize, Error> {
        match self.number() {
            Some(keys @ 1..=128) => Ok(keys.into()),
            _ => Err(self.refuse("expected a number from 1 to 128")),
        }
    }

    fn duration(&self) -> Result<Duration, Error> {
        humantime::parse_duration(&self.value)
            .map_err(|_| self.refuse("expected a time with its unit, such as 500ms, 30s or 2min"))
    }

    /// The spellings are those of OpenSSL's own switches.
    fn switch(&self) -> Result<bool, Error> {
        match self.value.to_ascii_lowercase().as_str() {
            "on" | "yes" | "true" | "1" => Ok(true),
            "off" | "no" | "false" | "0" => Ok(false),
            _ => Err(self.refuse("expected on or off")),
        }
    }

    fn code_point(&self) -> Result<u16, Error> {
        match self.number() {
            None => Err(self.refuse("expected a 16-bit number, such as 0xFEA0 or 65184")),
            Some(number) if is_free(number) => Ok(number),
            Some(_) => Err(self.refuse(
                "peers may take this for another group; 0xFE00 to 0xFEFF are for private use",
            )),
        }
    }

    fn number(&self) -> Option<u16> {
        match self.value.to_ascii_lowercase().strip_prefix("0x") {
            Some(hex) => u16::from_str_radix(hex, 16).ok(),
            None => self.value.parse().ok(),
        }
    }

    fn refuse(&self, why: &str) -> Error {
        Error::Setting(format!("{} = {:?}: {why}", self.key, self.value))
    }
}

/// IANA keeps assigning code points, so only those that are known to be free are allowed.
fn is_free(code_point: u16) -> bool {
    const PRIVATE_USE: RangeInclusive<u16> = 0xFE00..=0xFEFF;
    /// What oqs-provider gave sntrup653, 761, 857 and 1277, and x25519_sntrup761.
    const OPEN_QUANTUM_SAFE: [u16; 5] = [0x0232, 0x0233, 0x0234, 0x0242, 0x2FB3];
    PRIVATE_USE.contains(&code_point) || OPEN_QUANTUM_SAFE.contains(&code_point)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(settings: &[(&str, &str)]) -> Result<Config, Error> {
        Config::read(|wanted| {
            let (_, value) = settings.iter().find(|(key, _)| *key == wanted)?;
            Some(value.to_string())
        })
    }

    #[test]
    fn pool_settings_become_pool_options() {
        let default = PoolOptions::new();
        let aged = |millis| default.max_age(Duration::from_millis(millis));
        for (key, value, expected) in [
            ("another_key", "1", default),
            ("max_batch", "1", default.max_batch(1)),
            ("max_batch", "128", default.max_batch(128)),
            ("max_age", "100ms", aged(100)),
            ("max_age", "1.5 s", aged(1500)),
            ("MAX_AGE", "1h 2min", aged(3_720_000)),
            ("max_age", "0", aged(0)),
            ("pooling", "Yes", default),
            ("pooling", "OFF", default.unpooled()),
            ("pooling", "0", default.unpooled()),
            ("Pooling", "off", default.unpooled()),
            ("MAX_BATCH", "2", default.max_batch(2)),
            ("Max_Batch", "2", default.max_batch(2)),
        ] {
            assert_eq!(read(&[(key, value)]).unwrap().pool, expected, "{key}");
        }
    }

    #[test]
    fn code_points_can_move_and_trade_places() {
        let config = read(&[
            ("code_point.x25519_sntrup761", "0X2fb3"),
            ("code_point.sntrup653", "563"),
            ("code_point.sntrup761", "0xFE01"),
            ("code_point.sntrup857", "0xFE00"),
            ("code_point.sntrup953", "0xFE63"),
        ]);
        assert_eq!(
            config.unwrap().groups.map(|group| group.code_point),
            [
                0x2FB3, 0xFE72, 0x0233, 0xFE01, 0xFE00, 0xFE63, 0xFE64, 0xFE65
            ]
        );
    }

    #[test]
    fn few_code_points_outside_private_use_are_allowed() {
        let (private, others): (Vec<_>, Vec<_>) = (0..=u16::MAX)
            .filter(|&number| is_free(number))
            .partition(|number| number >> 8 == 0xFE);
        assert_eq!(private.len(), 256);
        assert_eq!(others, [0x0232, 0x0233, 0x0234, 0x0242, 0x2FB3]);
    }

    #[test]
    fn a_key_can_have_any_usual_capitalisation() {
        for key in [
            "code_point.X25519_SNTRUP761",
            "code_point.X25519_sntrup761",
            "Code_point.x25519_Sntrup761",
            "CODE_POINT.X25519_SNTRUP761",
        ] {
            let config = read(&[(key, "0xFEA0")]).unwrap();
            assert_eq!(config.groups[0].code_point, 0xFEA0, "{key}");
            let message = read(&[(key, "0")]).err().unwrap().to_string();
            assert!(message.starts_with(key), "{message}");
        }
    }

    #[test]
    fn a_bad_value_is_refused_by_name() {
        let code_point = "code_point.sntrup761";
        let cases: [(_, &[_], _); _] = [
            ("max_batch", &["0", "129", "-1", "", "3.5", "8 keys"], "128"),
            ("max_age", &["", "60", "-1s", "ms", "1,5s", "ever"], "unit"),
            ("max_age", &["99999999999999999999s", "5\u{e9}"], "unit"),
            ("pooling", &["", "2", "maybe"], "on or off"),
            ("key_files", &["", "pem"], "on or off"),
            (code_point, &["", "0x", "FEA0", "65536", "-1"], "16-bit"),
            (code_point, &["0x11E9", "0x11EA", "0x11EC"], "private use"),
            (code_point, &["0", "29", "0x6399", "0xFAFA"], "private use"),
            (code_point, &["0xFE71"], "x25519_sntrup761 has the same"),
        ];
        for (key, values, why) in cases {
            for value in values {
                let message = read(&[(key, value)]).err().unwrap().to_string();
                let start = format!("{key} = \"{value}\": ");
                assert!(message.starts_with(&start), "{message}");
                assert!(message.contains(why), "{message}");
            }
        }
    }
}
