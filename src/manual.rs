//! The manual, one page to a module. Start with the [`guide`]. The tests compile the pages' code.

/// Includes a page. Its links to other pages are files, so they are defined first as modules here.
macro_rules! page {
    ($name:ident) => {
        #[doc = "[guide]: crate::manual::guide"]
        #[doc = "[targets]: crate::manual::targets"]
        #[doc = "[collections]: crate::manual::collections"]
        #[doc = "[canvas]: crate::manual::canvas"]
        #[doc = "[input]: crate::manual::input"]
        #[doc = "[events]: crate::manual::events"]
        #[cfg_attr(
            all(feature = "inspector", feature = "profiler"),
            doc = "[inspector]: crate::manual::inspector"
        )]
        #[doc = ""]
        #[doc = include_str!(concat!("../docs/", stringify!($name), ".md"))]
        pub mod $name {}
    };
}

page!(guide);
page!(targets);
page!(collections);
page!(canvas);
page!(input);
page!(events);
#[cfg(all(feature = "inspector", feature = "profiler"))]
page!(inspector);
page!(performance);
page!(migrating);

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}

#[cfg(doctest)]
#[doc = include_str!("../CHANGELOG.md")]
mod changelog {}
