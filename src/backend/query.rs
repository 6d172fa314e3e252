//! The options in a request's query string.

use gridlift::{Options, Outline, Reveal, Rulebook};

pub struct Query {
    /// The file's name, which only goes into the report.
    pub name: String,
    pub options: Options,
}

impl Default for Query {
    fn default() -> Self {
        Self { name: "upload".into(), options: Options::default() }
    }
}

impl Query {
    pub fn parse(text: &str, rulebook: &Rulebook) -> Result<Self, String> {
        let mut query = Self::default();
        query.options.rulebook = rulebook.clone();
        for (key, value) in form_urlencoded::parse(text.as_bytes()) {
            query.set(&key, value.into_owned()).map_err(|cause| format!("{key}: {cause}"))?;
        }
        Ok(query)
    }

    fn set(&mut self, key: &str, value: String) -> Result<(), Box<dyn std::error::Error>> {
        let options = &mut self.options;
        match (key, value.as_str()) {
            ("name", _) => self.name = value,
            ("password", _) => options.password = Some(value),
            ("pages", pages) => options.pages = Some(pages.parse()?),
            ("rules", kinds) => {
                options.rules =
                    Some(kinds.split(',').map(|name| options.rulebook.named(name)).collect::<Result<_, _>>()?)
            }
            ("outline", numbers) => {
                options.outline = Some(outline(numbers).ok_or("must be rows, columns, and x and y of four corners")?);
            }
            ("transcribe", value) => options.transcribe = value.parse().map_err(|_| "must be true or false")?,
            ("reveal", "solution") => options.reveal = Reveal::Solution,
            ("reveal", "mistakes") => options.reveal = Reveal::Mistakes,
            ("reveal", "hint") => options.reveal = Reveal::Hint,
            ("reveal", "steps") => options.reveal = Reveal::Steps,
            ("reveal", _) => return Err("must be solution, mistakes, hint or steps".into()),
            _ => return Err("there is no such option".into()),
        }
        Ok(())
    }
}

fn outline(text: &str) -> Option<Outline> {
    let mut numbers = text.split(',');
    let (rows, cols) = (numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?);
    let lengths: Vec<f32> = numbers.map(|number| number.parse().ok()).collect::<Option<_>>()?;
    let (corners, []) = lengths.as_chunks::<2>() else { return None };
    Some(Outline { corners: corners.try_into().ok()?, rows, cols })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decodes_escapes_and_keeps_what_is_none() {
        assert_eq!(
            Query::parse("name=R%C3%A4tsel+100%+%zz%4", &Rulebook::default()).unwrap().name,
            "Rätsel 100% %zz%4"
        );
    }
}
