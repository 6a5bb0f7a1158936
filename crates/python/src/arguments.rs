//! Arguments that cross as text.

use std::fmt::Display;
use std::str::FromStr;

use crate::failure::Failure;

/// Reads the value of an argument, whose `name` an error will give.
pub fn parse<T: FromStr<Err: Display>>(name: &str, text: &str) -> Result<T, Failure> {
    text.parse().map_err(|why| Failure::Value(format!("{name}: {why}")))
}

pub fn parse_given<T: FromStr<Err: Display>>(
    name: &str,
    text: Option<&str>,
) -> Result<Option<T>, Failure> {
    text.map(|text| parse(name, text)).transpose()
}
