//! Keeps a large picture from exhausting the memory, which would end the program and not just that file.

use std::sync::{Condvar, Mutex, PoisonError};

use super::pixels::check_size;
use crate::Error;

/// In bytes: what reading a page takes besides its pixels, and the least need of those that is worth checking.
const OVERHEAD: u64 = 100_000_000;
const LEAST_CHECKED: u64 = 100_000_000;

/// The bytes that the large pictures now being read may come to need, on all threads.
static CLAIMED: Mutex<u64> = Mutex::new(0);
static RELEASED: Condvar = Condvar::new();

/// One page's share of the memory.
#[derive(Default)]
pub(crate) struct Room {
    /// How many bytes the system has to spare.
    pub free_memory: Option<fn() -> u64>,
    claimed: u64,
}

impl Room {
    /// Admits a picture before it is decoded. If it fits only once other large ones are done, it waits for that.
    pub(super) fn claim(&mut self, (width, height): (u32, u32), bytes_per_pixel: u64) -> Result<(), Error> {
        check_size(width, height)?;
        self.claim_bytes(u64::from(width) * u64::from(height) * bytes_per_pixel)
    }

    pub(super) fn claim_bytes(&mut self, for_pixels: u64) -> Result<(), Error> {
        self.release();
        if for_pixels < LEAST_CHECKED {
            return Ok(());
        }
        let needed = for_pixels + OVERHEAD;
        let mut claimed = CLAIMED.lock().unwrap_or_else(PoisonError::into_inner);
        while !self.could_have(*claimed + needed) {
            if *claimed == 0 {
                return Err(Error::OutOfMemory { megabytes: needed / 1_000_000 });
            }
            claimed = RELEASED.wait(claimed).unwrap_or_else(PoisonError::into_inner);
        }
        (*claimed, self.claimed) = (*claimed + needed, needed);
        Ok(())
    }

    pub fn is_claimed(&self) -> bool {
        self.claimed > 0
    }

    fn release(&mut self) {
        if self.claimed > 0 {
            *CLAIMED.lock().unwrap_or_else(PoisonError::into_inner) -= std::mem::take(&mut self.claimed);
            RELEASED.notify_all();
        }
    }

    /// A system that promises more than it has never refuses an allocation, and one that limits the program does.
    fn could_have(&self, bytes: u64) -> bool {
        let can_allocate = |bytes| std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok();
        self.free_memory.is_none_or(|free| bytes <= free()) && usize::try_from(bytes).is_ok_and(can_allocate)
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        self.release();
    }
}
