mod readings;
mod words;
