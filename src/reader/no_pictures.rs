//! Stands in for `pages.rs` in a build without the feature `pictures`, where each picture is refused by name.

use std::marker::PhantomData;

use super::instructions::Section;
use super::{Options, ReadPage};
use crate::Error;
use crate::input::Pages;
use crate::puzzle::report::{PuzzleReport, Report};

#[derive(Default)]
pub(super) struct Transcriber {}

pub(super) struct Pass<'a>(PhantomData<&'a ()>);

impl Pass<'_> {
    pub fn new(_: &Transcriber, _: Pages<'_>, _: &Options, _: &mut dyn FnMut(ReadPage<'_>)) -> Self {
        Self(PhantomData)
    }

    pub fn read(self, _: &str) -> Result<Report, Error> {
        Err(Error::NoPictures)
    }

    pub fn sections(self) -> Result<Vec<Section>, Error> {
        Err(Error::NoPictures)
    }

    pub fn place(self, _: &[PuzzleReport]) -> Result<(), Error> {
        Err(Error::NoPictures)
    }

    pub fn locate(self, _: &[PuzzleReport]) -> Result<(), Error> {
        Err(Error::NoPictures)
    }
}
