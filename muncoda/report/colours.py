"""Colours that colour-blind readers can tell apart: Okabe and Ito's set without its pale yellow, then Paul Tol's."""

PALETTE = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#332288", "#882255", "#999933", "#000000")
MISSING = "#999999"
