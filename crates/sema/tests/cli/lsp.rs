mod capabilities;
mod editor;
mod headers;
mod lifecycle;
mod rename;
mod requests;
mod sections;
mod sync;
