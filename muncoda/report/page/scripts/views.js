// The views that a report and a served page both have.
import { addView } from "page/app.js";
import { alikeView } from "page/views/alike.js";
import { commonView } from "page/views/common.js";
import { compareView } from "page/views/compare.js";
import { documentView } from "page/views/document.js";
import { groupsView } from "page/views/groups.js";
import { layersView } from "page/views/layers.js";
import { overviewView } from "page/views/overview.js";
import { searchView } from "page/views/search.js";
import { sharedTextView } from "page/views/shared-text.js";
import { subjectsView } from "page/views/subjects.js";
import { themeView } from "page/views/theme.js";
import { themesView } from "page/views/themes.js";

export function addReportViews() {
  addView({ name: "overview", label: "Overview", draw: overviewView });
  addView({ name: "themes", label: "Themes", draw: themesView });
  addView({ name: "theme", under: "themes", draw: themeView });
  addView({ name: "common", label: "Common ground", draw: commonView });
  addView({ name: "alike", label: "Which are alike", draw: alikeView });
  addView({ name: "compare", label: "Compare", draw: compareView });
  addView({ name: "document", label: "Each document", draw: documentView });
  addView({ name: "groups", label: "Groups", draw: groupsView });
  addView({ name: "shared-text", label: "Shared text", draw: sharedTextView });
  addView({ name: "search", label: "Search", draw: searchView });
  addView({ name: "subjects", label: "Subject areas", draw: subjectsView });
  addView({ name: "layers", label: "Layers", draw: layersView });
}
