// The report's entry. A server brings its own.
import { start } from "page/app.js";
import { addReportViews } from "page/views.js";

addReportViews();
await start();
