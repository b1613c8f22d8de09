//! A reader to copy: it prints the invoke and branch tables of a little-endian KEY feedback file.
//!
//! It is a one-shot command: the file comes on standard input, and its document goes to standard
//! output. It passes the core level. For the standard level, add the checks with `require`.

use std::io::{self, Read};

const EXIT_REJECTED: i32 = 65;
const PU_HEADER_SIZE: usize = 152;

// Where fields lie in the file header.
const VERSION: usize = 16;
const OFS_PROFILE: usize = 20;
const OFS_PUS: usize = 24;
const NUM_PUS: usize = 32;
const OFS_STRINGS: usize = 36;
const PHASE: usize = 44;

// Where fields lie in a PU header.
const CHECKSUM: usize = 0;
const NUM_NODES: usize = 4;
const ADDRESS: usize = 8;
const OFS_NAME: usize = 16;
const OFS_DATA: usize = 20;
const EXEC_COUNT: usize = 128;

/// A table's name, where a PU header holds its offset and then its count, and a record's keys.
type Table = (&'static str, usize, &'static [&'static str]);
const TABLES: &[Table] = &[("invoke", 24, &["invoke"]), ("branch", 32, &["taken", "not_taken"])];

/// The error is the reason to reject the file.
type Checked<T> = Result<T, &'static str>;

fn require(condition: bool, message: &'static str) -> Checked<()> {
    condition.then_some(()).ok_or(message)
}

fn join(items: impl Iterator<Item = Checked<String>>) -> Checked<String> {
    Ok(items.collect::<Checked<Vec<_>>>()?.join(", "))
}

struct File(Vec<u8>);

impl File {
    fn bytes<const N: usize>(&self, at: usize) -> Checked<[u8; N]> {
        Ok(self.0.get(at..at + N).ok_or("the file ends too soon")?.try_into().unwrap())
    }

    fn u32(&self, at: usize) -> Checked<usize> {
        Ok(u32::from_le_bytes(self.bytes(at)?) as usize)
    }

    fn i32(&self, at: usize) -> Checked<i32> {
        Ok(i32::from_le_bytes(self.bytes(at)?))
    }

    fn frequency(&self, key: &str, at: usize) -> Checked<String> {
        let kind = self.i32(at)?;
        require((-3..=1).contains(&kind), "O64-FREQ-TYPE: a frequency of no known type")?;
        let kind = ["error", "uninit", "unknown", "guess", "exact"][(kind + 3) as usize];
        let value = match f32::from_le_bytes(self.bytes(at + 4)?) {
            number if number.is_finite() => format!("{number:e}"),
            // JSON has no NaN or Infinity, so documents hold them as strings.
            other => format!(r#""{other}""#).replace("inf", "Infinity"),
        };
        Ok(format!(r#""{key}": {{"type": "{kind}", "value": {value}}}"#))
    }

    fn table(&self, header: usize, &(name, field, keys): &Table) -> Checked<String> {
        let base = self.u32(OFS_PROFILE)? + self.u32(header + OFS_DATA)?;
        let (start, count) = (base + self.u32(header + field)?, self.u32(header + field + 4)?);
        let records = (start..).step_by(8 * keys.len()).take(count).map(|record| {
            let places = keys.iter().zip((record..).step_by(8));
            Ok(format!("{{{}}}", join(places.map(|(key, at)| self.frequency(key, at)))?))
        });
        Ok(format!(r#""{name}": [{}]"#, join(records)?))
    }

    fn unit(&self, header: usize, is_cg: bool) -> Checked<String> {
        // Any name may be given in hexadecimal, which needs no escapes and no test for UTF-8.
        let start = self.u32(OFS_STRINGS)? + self.u32(header + OFS_NAME)?;
        let name = self.0.iter().skip(start).take_while(|&&byte| byte != 0);
        let hex: String = name.map(|byte| format!("{byte:02x}")).collect();
        let checksum = self.i32(header + CHECKSUM)?;
        let rest = if is_cg {
            format!(r#""instr_exec_count": {}, "tables": {{}}"#, self.u32(header + EXEC_COUNT)?)
        } else {
            let size = self.i32(header + NUM_NODES)?;
            let address = u64::from_le_bytes(self.bytes(header + ADDRESS)?);
            let tables = join(TABLES.iter().map(|table| self.table(header, table)))?;
            format!(r#""size": {size}, "address": "{address:#x}", "tables": {{{tables}}}"#)
        };
        Ok(format!(r#"{{"name": {{"hex": "{hex}"}}, "checksum": {checksum}, {rest}}}"#))
    }

    fn document(&self) -> Checked<String> {
        require(self.u32(VERSION)? == 2, "O64-VERSION: the version is not 2")?;
        let is_cg = self.0.starts_with(b"0123456789abcde\0");
        let (family, phase) = (if is_cg { "cg" } else { "whirl" }, self.i32(PHASE)?);
        let headers = (self.u32(OFS_PUS)?..).step_by(PU_HEADER_SIZE).take(self.u32(NUM_PUS)?);
        let units = join(headers.map(|header| self.unit(header, is_cg)))?;
        let kind = r#""format": "open64", "variant": "key""#;
        Ok(format!(r#"{{{kind}, "family": "{family}", "phase": {phase}, "units": [{units}]}}"#))
    }
}

fn main() -> io::Result<()> {
    let mut file = File(Vec::new());
    io::stdin().read_to_end(&mut file.0)?;
    let document = file.document().unwrap_or_else(|reason| {
        eprintln!("{reason}");
        std::process::exit(EXIT_REJECTED)
    });
    println!("{document}");
    Ok(())
}
