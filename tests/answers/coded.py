"""Four short model-written reports, whose subjects are known."""

REPORTS = {
    "harbour": (
        "The town council met in March to agree its budget. Fishing boats landed less cod than in any year before. "
        "The river bank collapsed after the storm, and two houses were lost. "
        "We will install photovoltaic panels on every roof to make electricity from sunlight. "
        "The panels will supply clean electricity to the harbour."
    ),
    "hill": (
        "The council will build two solar power stations on the old airfield. Solar power is now cheaper than coal. "
        "The bank refused a loan for the new school. Teachers ask for smaller classes. "
        "Pollution from the quarry reached the lake, and polluters will be fined."
    ),
    "market": (
        "The council will repair the market hall before winter. Traders want lower rents and longer opening hours. "
        "Two banks closed their branches in the square. The football club won the county cup. "
        "The management of traffic in the centre is poor."
    ),
    "valley": (
        "The council thanks the volunteers who painted the library. A choir will sing there every month. "
        "The wind tore down a power line in January. Bus fares stay as they are. The museum opens a room on weaving."
    ),
}
