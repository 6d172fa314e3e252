//! Disjoint sets of small integers.

pub(crate) struct Partition {
    parents: Vec<usize>,
    sizes: Vec<usize>,
}

impl Partition {
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count).collect(), sizes: vec![1; count] }
    }

    /// The member that stands for the whole set.
    pub fn root(&self, mut member: usize) -> usize {
        while self.parents[member] != member {
            member = self.parents[member];
        }
        member
    }

    pub fn size(&self, member: usize) -> usize {
        self.sizes[self.root(member)]
    }

    pub fn join(&mut self, first: usize, second: usize) {
        let (first, second) = (self.root(first), self.root(second));
        if first != second {
            let (large, small) = if self.sizes[first] < self.sizes[second] { (second, first) } else { (first, second) };
            self.parents[small] = large;
            self.sizes[large] += self.sizes[small];
        }
    }

    /// The sets, each in rising order, ordered by their first members.
    pub fn groups(&self) -> Vec<Vec<usize>> {
        let (mut groups, mut places) = (Vec::<Vec<usize>>::new(), vec![None; self.parents.len()]);
        for member in 0..self.parents.len() {
            let root = self.root(member);
            let place = *places[root].get_or_insert_with(|| {
                groups.push(Vec::with_capacity(self.sizes[root]));
                groups.len() - 1
            });
            groups[place].push(member);
        }
        groups
    }
}
