//! A sheet's figures in clusters of one sort and look. A cluster is what a text names, and what takes a meaning.

use itertools::Itertools;

use crate::puzzle::{Puzzle, Sort};
use crate::rules::wording::{Look, Scope, Statement};

pub(super) struct Cluster {
    pub sort: Sort,
    looks: Vec<Look>,
    /// The places of its figures on the sheet.
    pub figures: Vec<usize>,
    /// For each statement, whether it may speak of this cluster.
    pub is_spoken_of: Vec<bool>,
}

impl Cluster {
    pub fn is_lettered(&self) -> bool {
        self.looks.iter().any(|look| matches!(look, Look::Letter(_)))
    }
}

pub(super) struct Clusters {
    pub all: Vec<Cluster>,
    /// The sets of figures that may have a meaning apart from the rest of their sort: each cluster, and those that
    /// one statement speaks of.
    pub selections: Vec<Vec<usize>>,
    /// The looks that the text names anywhere.
    named: Vec<Look>,
}

impl Clusters {
    pub fn of(sheet: &Puzzle, statements: &[Statement]) -> Self {
        let keys = sheet.figures.iter().map(|figure| (figure.sort, Look::of(figure))).collect_vec();
        let cluster = |key @ (sort, looks): &(Sort, Vec<Look>)| {
            let figures = keys.iter().positions(|own| own == key).collect();
            Cluster { sort: *sort, looks: looks.clone(), figures, is_spoken_of: Vec::new() }
        };
        let named = statements.iter().flat_map(|statement| statement.scope.looks()).copied().collect();
        let mut clusters = Self { all: keys.iter().unique().map(cluster).collect(), selections: Vec::new(), named };
        for place in 0..clusters.all.len() {
            let speaks = |statement: &Statement| clusters.is_in_scope(&clusters.all[place], &statement.scope);
            clusters.all[place].is_spoken_of = statements.iter().map(speaks).collect();
        }
        clusters.selections = clusters.select(statements.len());
        clusters
    }

    pub fn is_in_scope(&self, cluster: &Cluster, scope: &Scope) -> bool {
        let beside = self.all.iter().filter(|other| other.sort == cluster.sort).flat_map(|other| other.looks.clone());
        scope.speaks_of(cluster.sort, &cluster.looks, &beside.collect_vec(), &self.named)
    }

    pub fn are_colours_named(&self) -> bool {
        self.named.iter().any(|look| matches!(look, Look::Colour(_)))
    }

    /// Whether `more` are these `figures`, and others that differ from them only in colour.
    pub fn adds_only_colours(&self, more: &[usize], figures: &[usize]) -> bool {
        let forms = |figures| {
            let form = |own: &Cluster| {
                (own.sort, own.looks.iter().copied().filter(|look| !matches!(look, Look::Colour(_))).collect_vec())
            };
            self.with_any_of(figures).map(form).unique().count()
        };
        let is_within = !figures.is_empty() && figures.iter().all(|place| more.contains(place));
        is_within && self.with_any_of(more).count() > self.with_any_of(figures).count() && forms(more) == forms(figures)
    }

    pub fn with_any_of<'a>(&'a self, figures: &'a [usize]) -> impl Iterator<Item = &'a Cluster> {
        self.all.iter().filter(|cluster| cluster.figures.iter().any(|place| figures.contains(place)))
    }

    fn select(&self, statements: usize) -> Vec<Vec<usize>> {
        /// A board with more looks than this is coloured for show.
        const MOST_CLUSTERS: usize = 12;
        let mut selections = Vec::new();
        for sort in self.all.iter().map(|cluster| cluster.sort).unique() {
            let of_sort = self.all.iter().filter(|cluster| cluster.sort == sort).collect_vec();
            let spoken_of = |statement: usize| {
                let clusters = of_sort.iter().filter(|cluster| cluster.is_spoken_of[statement]);
                clusters.flat_map(|cluster| cluster.figures.clone()).sorted().collect_vec()
            };
            if (2..=MOST_CLUSTERS).contains(&of_sort.len()) {
                selections.extend(of_sort.iter().map(|cluster| cluster.figures.clone()));
                selections.extend((0..statements).map(spoken_of));
            }
        }
        selections.into_iter().filter(|figures| !figures.is_empty()).unique().collect()
    }
}
