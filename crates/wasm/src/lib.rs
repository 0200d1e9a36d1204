//! The worker that answers the page in a browser.
