//! A request's options, which are the command line's flags in a query string.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::jobs::JobError;

/// The options that no one has taken yet.
pub struct Query {
    pairs: Vec<(String, String)>,
    asked: Vec<&'static str>,
}

impl Query {
    pub fn new(text: &str) -> Self {
        let pairs = form_urlencoded::parse(text.as_bytes()).into_owned().collect();
        Self { pairs, asked: Vec::new() }
    }

    /// Every value of an option that may be repeated.
    pub fn each(&mut self, name: &'static str) -> Vec<String> {
        self.asked.push(name);
        self.pairs.extract_if(.., |pair| pair.0 == name).map(|pair| pair.1).collect()
    }

    /// An option's value as `read` understands it.
    pub fn read<T, E: Display>(
        &mut self,
        name: &'static str,
        read: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>, JobError> {
        match &self.each(name)[..] {
            [] => Ok(None),
            [text] => read(text.trim()).map(Some).map_err(|why| JobError::bad_option(name, why)),
            _ => Err(JobError::bad_option(name, format!("{name} is given more than once"))),
        }
    }

    pub fn get<T: FromStr<Err: Display>>(
        &mut self,
        name: &'static str,
    ) -> Result<Option<T>, JobError> {
        self.read(name, str::parse)
    }

    /// The items of an option, which may be repeated or parted by commas.
    pub fn list<T, E: Display>(
        &mut self,
        name: &'static str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Vec<T>, JobError> {
        let values = self.each(name);
        let items = values.iter().flat_map(|value| value.split(','));
        items.map(|item| read(item.trim()).map_err(|why| JobError::bad_option(name, why))).collect()
    }

    pub fn number<T: FromStr + PartialOrd + Display>(
        &mut self,
        name: &'static str,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>, JobError> {
        self.read(name, |text| {
            let number = text.parse().ok().filter(|number| range.contains(number));
            number.ok_or(format!("give a whole number from {} to {}", range.start(), range.end()))
        })
    }

    /// The meaning of the word given.
    pub fn choice<T: Copy>(
        &mut self,
        name: &'static str,
        words: &[(&str, T)],
    ) -> Result<Option<T>, JobError> {
        self.read(name, |text| {
            let found = words.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
            found.map(|&(_, meaning)| meaning).ok_or_else(|| {
                let known = words.iter().map(|word| word.0).filter(|word| !word.is_empty());
                format!("give one of {}", known.collect::<Vec<_>>().join(", "))
            })
        })
    }

    /// A switch, which its bare name turns on.
    pub fn flag(&mut self, name: &'static str) -> Result<bool, JobError> {
        let words = [("", true), ("true", true), ("false", false)];
        Ok(self.choice(name, &words)?.unwrap_or(false))
    }

    /// Refuses an option that is left over, so that a misspelt one does not pass unseen.
    pub fn finish(mut self) -> Result<(), JobError> {
        let Some((name, _)) = self.pairs.first() else { return Ok(()) };
        self.asked.sort_unstable();
        let known = self.asked.join(", ");
        Err(JobError::bad_option(
            name,
            format!("there is no option `{name}` here; known are {known}"),
        ))
    }
}
