// The report's entry. A server brings its own.
import { start } from "page/app.js";
import { corpus } from "page/corpus.js";
import { concordance } from "page/search/index.js";
import { addReportViews } from "page/views.js";

const READING_TIME = 1500; // milliseconds

addReportViews();
await start();
// The sentences are indexed while the reader is still on the first view.
if (corpus.quotes) setTimeout(concordance, READING_TIME);
