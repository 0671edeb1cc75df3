//! Reads and writes recordings as JSON Lines.

use std::{
    fmt,
    io::{self, BufRead, Read as _, Write},
    sync::Arc,
};

use egui::{Id, IdMap};

use super::{
    Recording,
    format::{EntryLine, FORMAT, Header, InputLine, Line, VERSION},
    names::{Label, Name},
};

const LARGEST_FILE: u64 = 256 << 20;
const LONGEST_LINE: u64 = 64 << 10;

/// Why a recording could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpenError {
    /// The line at fault, from 1. `None` if the file could not be opened at all.
    pub line: Option<usize>,
    /// What is wrong.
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

fn too_large() -> String {
    format!("the recording is larger than the limit of {} MiB", LARGEST_FILE >> 20)
}

impl Recording {
    /// Writes the recording in the file format that the manual describes.
    ///
    /// # Errors
    /// If `out` fails, or the recording is too large to be read back.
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
                    new.push(Line::Target {
                        name: name.public_text(),
                        site: name.site().to_owned(),
                    });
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
    /// If it is cut off, damaged, of another kind, from a newer version, or too large.
    pub fn read(mut input: impl BufRead) -> Result<Self, OpenError> {
        let mut reader = Reader {
            recording: Self::new(usize::MAX),
            names: Vec::new(),
            lines: None,
            has_ended: false,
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

    /// Saves the recording. The file at `path` is replaced only once the new one is whole.
    ///
    /// # Errors
    /// As [`Self::write`], and if the file cannot be made.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn save(&self, path: impl AsRef<std::path::Path>) -> io::Result<()> {
        let path = std::path::absolute(path)?;
        let file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
        self.write(file.as_file())?;
        file.as_file().sync_all()?;
        file.persist(&path)?;
        Ok(())
    }

    /// Opens a saved recording.
    ///
    /// # Errors
    /// As [`Self::read`], and if the file cannot be opened.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn open(path: impl AsRef<std::path::Path>) -> Result<Self, OpenError> {
        let fail = |cause: String| OpenError { line: None, cause };
        let file = std::fs::File::open(path).map_err(|error| fail(error.to_string()))?;
        if file.metadata().is_ok_and(|metadata| metadata.len() > LARGEST_FILE) {
            return Err(OpenError { line: Some(1), cause: too_large() });
        }
        Self::read(io::BufReader::new(file))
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
}

impl Reader {
    fn take(&mut self, line: &[u8]) -> Result<(), String> {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
        if line.is_empty() {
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
            Line::Target { name, site } => {
                let id = Id::NULL.with(self.names.len());
                self.names
                    .push(Name::known(id, Label { text: name, site, may_hold_user_text: false }));
            }
            Line::Input(input) => self.recording.push_step(input.read()?),
            Line::Event(event) => self.recording.push_entry(event.read(false, &self.names)?),
            Line::Note(note) => self.recording.push_entry(note.read(true, &self.names)?),
            Line::End { lines } if lines == count => self.has_ended = true,
            Line::End { lines } => {
                return Err(format!(
                    "the `end` line counts {lines} lines, but the file has {count}"
                ));
            }
        }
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
            Some(Header { version: VERSION, cut, .. }) => {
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
