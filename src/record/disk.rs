//! Saves and opens recordings by their paths.

use std::{
    fs,
    io::{self, ErrorKind},
    path::Path,
};

use super::{
    OpenError, Recording,
    file::{LARGEST_FILE, too_large},
};

/// The most links that are followed, as on Linux.
const MOST_LINKS: usize = 40;

impl Recording {
    /// Saves the recording, as [`Self::write`] does. The file at `path` is replaced only once the
    /// new one is whole.
    ///
    /// If `path` is a link, the file that it leads to is written.
    ///
    /// # Errors
    /// This fails as [`Self::write`] does, and also if the file is read-only or cannot be made. The
    /// error names `path`.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let path = path.as_ref();
        self.replace(path)
            .map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display())))
    }

    fn replace(&self, path: &Path) -> io::Result<()> {
        let mut path = std::path::absolute(path)?;
        // `canonicalize` would refuse a link to a file that is not there yet.
        for _ in 0..MOST_LINKS {
            let Ok(next) = fs::read_link(&path) else { break };
            path.pop();
            path.push(next);
        }
        match fs::metadata(&path) {
            Ok(old) if !old.is_file() => return Err(io::Error::other("it is not a file")),
            Ok(old) if old.permissions().readonly() => {
                return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
            }
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            _ => {}
        }
        // This error would name the temporary file, which means nothing to the user.
        let file =
            tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path)).map_err(|error| {
                io::Error::new(
                    error.kind(),
                    format!("no file can be made in its folder ({})", error.kind()),
                )
            })?;
        self.write(file.as_file())?;
        file.as_file().sync_all()?;
        file.persist(&path)?;
        Ok(())
    }

    /// Opens a saved recording.
    ///
    /// # Errors
    /// This fails as [`Self::read`] does, and also if the file cannot be opened.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, OpenError> {
        let file = fs::File::open(path)
            .map_err(|error| OpenError { line: None, cause: error.to_string() })?;
        if file.metadata().is_ok_and(|metadata| metadata.len() > LARGEST_FILE) {
            return Err(OpenError { line: Some(1), cause: too_large() });
        }
        Self::read(io::BufReader::new(file))
    }
}
