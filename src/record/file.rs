//! Reads and writes recordings as JSON Lines.

use std::{
    fmt,
    io::{self, BufRead, Read as _, Write},
    sync::Arc,
};

use egui::{Id, IdMap};

use super::{
    LogEntry, Recording, Step,
    format::{EntryLine, FORMAT, Header, Line, TargetLine, VERSION},
    input_line::InputLine,
    names::Name,
};

pub(super) const LARGEST_FILE: u64 = 256 << 20;
/// The most that a recording may take once it is read. Only a file of odd, tiny lines comes near
/// it.
const MOST_MEMORY: usize = 448 << 20;
const LONGEST_LINE: u64 = 64 << 10;

/// The reason why a recording could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpenError {
    /// The line at fault, counted from 1. It is `None` if the file could not be opened at all.
    pub line: Option<usize>,
    /// A description of what is wrong.
    pub cause: String,
}

impl fmt::Display for OpenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.map_or(Ok(()), |line| write!(f, "line {line}: "))?;
        // The cause may quote the file, and a terminal would obey control characters.
        f.write_str(&self.cause.replace(char::is_control, " "))
    }
}

impl std::error::Error for OpenError {}

pub(super) fn too_large() -> String {
    format!("the recording is larger than the limit of {} MiB", LARGEST_FILE >> 20)
}

impl Recording {
    /// Writes the recording in the file format that the manual describes.
    ///
    /// The file holds no key's value, unless you ask for that by [`Self::with_names`].
    ///
    /// # Errors
    /// This fails if `out` does, or if the recording is too large to be read back.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let mut out = Writer { out: io::BufWriter::new(out), line: Vec::new(), lines: 0, bytes: 0 };
        out.put(&Header { format: FORMAT.to_owned(), version: VERSION, cut: self.is_cut })?;
        let mut numbers: IdMap<usize> = IdMap::default();
        let mut steps = self.steps.iter().peekable();
        for entry in &self.entries {
            while let Some(step) = steps.next_if(|step| step.frame <= entry.frame) {
                out.put(&Line::Input(InputLine::of(step)))?;
            }
            let mut new = Vec::new();
            let line = EntryLine::of(entry, |name| {
                let next = numbers.len();
                *numbers.entry(name.id).or_insert_with(|| {
                    new.push(Line::Target(TargetLine::of(name, next, self.writes_names)));
                    next
                })
            });
            new.iter().try_for_each(|target| out.put(target))?;
            out.put(&if entry.is_note { Line::Note(line) } else { Line::Event(line) })?;
        }
        steps.try_for_each(|step| out.put(&Line::Input(InputLine::of(step))))?;
        out.put(&Line::End { lines: out.lines - 1 })?;
        out.out.flush()
    }

    /// Reads a recording of up to 256 MiB, with lines of up to 64 KiB.
    ///
    /// # Errors
    /// This fails if the input is cut off, damaged, of another kind, from a newer version, or too
    /// large.
    pub fn read(mut input: impl BufRead) -> Result<Self, OpenError> {
        let mut reader = Reader {
            recording: Self::new(usize::MAX),
            names: Vec::new(),
            lines: None,
            has_ended: false,
            memory: 0,
        };
        let (mut line, mut bytes) = (Vec::new(), 0);
        for number in 1.. {
            let fail = |cause: String| OpenError { line: Some(number), cause };
            line.clear();
            let length = input
                .by_ref()
                .take(LONGEST_LINE + 1)
                .read_until(b'\n', &mut line)
                .map_err(|error| fail(error.to_string()))? as u64;
            bytes += length;
            match length {
                0 if reader.has_ended => break,
                0 if reader.lines.is_none() => return Err(fail("the file is empty".to_owned())),
                0 => return Err(fail("the file is cut off: its `end` line is missing".to_owned())),
                _ if length > LONGEST_LINE => {
                    return Err(fail(format!(
                        "the line is longer than the limit of {} KiB",
                        LONGEST_LINE >> 10
                    )));
                }
                _ if bytes > LARGEST_FILE => return Err(fail(too_large())),
                _ => reader.take(&line).map_err(fail)?,
            }
        }
        Ok(reader.recording)
    }
}

struct Writer<W> {
    out: W,
    line: Vec<u8>,
    lines: usize,
    bytes: u64,
}

impl<W: Write> Writer<W> {
    fn put(&mut self, value: &impl serde::Serialize) -> io::Result<()> {
        self.line.clear();
        serde_json::to_writer(&mut self.line, value)?;
        self.line.push(b'\n');
        self.lines += 1;
        self.bytes += self.line.len() as u64;
        if self.bytes > LARGEST_FILE {
            Err(io::Error::other(too_large()))
        } else {
            self.out.write_all(&self.line)
        }
    }
}

struct Reader {
    recording: Recording,
    names: Vec<Arc<Name>>,
    /// How many have followed the header, once that has been read.
    lines: Option<usize>,
    has_ended: bool,
    /// About how many bytes the recording takes so far.
    memory: usize,
}

impl Reader {
    fn take(&mut self, line: &[u8]) -> Result<(), String> {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
        // A bug tracker puts a code fence around what is pasted into it.
        if line.is_empty() || line.starts_with(b"```") || line.starts_with(b"~~~") {
            return Ok(());
        }
        let Some(count) = self.lines else { return self.take_header(line) };
        if self.has_ended {
            return Err("there is more after the `end` line".to_owned());
        }
        self.lines = Some(count + 1);
        let parsed = serde_json::from_slice(line).map_err(|error| {
            let text = error.to_string();
            // serde counts lines too, but sees only this one.
            let cause = text.rsplit_once(" at line ").map_or(text.as_str(), |(cause, _)| cause);
            if error.is_eof() {
                "the file is cut off within this line".to_owned()
            } else {
                format!("{cause} (column {})", error.column())
            }
        });
        match parsed? {
            Line::Target(target) => {
                let number = self.names.len();
                let label = target.read(number);
                self.memory += 2 * size_of::<Name>()
                    + label.text.len()
                    + label.key_type.len()
                    + label.site.len();
                self.names.push(Name::known(Id::NULL.with(number), label));
            }
            Line::Input(input) => {
                self.memory += size_of::<Step>();
                self.recording.push_step(input.read()?);
            }
            Line::Event(event) => self.take_entry(event, false)?,
            Line::Note(note) => self.take_entry(note, true)?,
            Line::End { lines } if lines == count => self.has_ended = true,
            Line::End { lines } => {
                return Err(format!(
                    "the `end` line counts {lines} lines, but the file has {count}"
                ));
            }
        }
        if self.memory > MOST_MEMORY {
            return Err(format!(
                "the recording needs more than the limit of {} MiB of memory",
                MOST_MEMORY >> 20
            ));
        }
        Ok(())
    }

    fn take_entry(&mut self, line: EntryLine, is_note: bool) -> Result<(), String> {
        let entry = line.read(is_note, &self.names)?;
        let bubbled = if entry.bubbled.spilled() { entry.bubbled.capacity() + 2 } else { 0 };
        self.memory +=
            size_of::<LogEntry>() + entry.detail.len() + bubbled * size_of::<Arc<Name>>();
        self.recording.push_entry(entry);
        Ok(())
    }

    fn take_header(&mut self, line: &[u8]) -> Result<(), String> {
        let header = serde_json::from_slice::<Header>(line)
            .ok()
            .filter(|header| header.format.eq_ignore_ascii_case(FORMAT));
        match header {
            None => Err(format!(
                "this is not an {FORMAT}: it must begin with a whole header line, in UTF-8"
            )),
            Some(Header { version: 1..=VERSION, cut, .. }) => {
                (self.recording.is_cut, self.lines) = (cut, Some(0));
                Ok(())
            }
            Some(Header { version, .. }) if version > VERSION => Err(format!(
                "the recording is version {version}, newer than version {VERSION}, which this egui_pointer reads"
            )),
            Some(Header { version, .. }) => {
                Err(format!("there is no version {version} of the format"))
            }
        }
    }
}
