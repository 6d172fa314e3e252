//! Hands a value from each page to the next, while the pages are read side by side.

use std::sync::mpsc::{self, Receiver, Sender};

/// The end of a line of turns.
pub(super) struct Line<T>(Receiver<T>);

/// One place in it. It is over when it is dropped, used or not, so a page that fails holds no other up.
pub(super) struct Turn<T: Default> {
    before: Receiver<T>,
    value: Option<T>,
    after: Sender<T>,
}

impl<T: Default> Line<T> {
    pub fn new() -> Self {
        Self(mpsc::channel().1)
    }

    pub fn join(&mut self) -> Turn<T> {
        let (after, end) = mpsc::channel();
        Turn { before: std::mem::replace(&mut self.0, end), value: None, after }
    }
}

impl<T: Default> Turn<T> {
    /// Waits until all earlier turns are over.
    pub fn value(&mut self) -> &mut T {
        self.value.get_or_insert_with(|| self.before.recv().unwrap_or_default())
    }
}

impl<T: Default> Drop for Turn<T> {
    fn drop(&mut self) {
        let value = std::mem::take(self.value());
        // Nobody may be left to want it.
        let _ = self.after.send(value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_come_in_order_even_if_some_are_not_used() {
        let mut line = Line::<Vec<usize>>::new();
        let turns: Vec<_> = (0..8).map(|number| (number, line.join())).collect();
        for (number, mut turn) in turns.into_iter().rev() {
            std::thread::spawn(move || (number % 3 != 0).then(|| turn.value().push(number)));
        }
        assert_eq!(line.join().value(), &[1, 2, 4, 5, 7]);
    }
}
