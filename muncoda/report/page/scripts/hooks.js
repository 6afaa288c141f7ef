// Where a served page adds to the shared views. Each hook is a list of functions that return an element, or nothing.
export const hooks = { quote: [], warning: [], document: [], theme: [] };

export const hooked = (name, subject) => hooks[name].map((hook) => hook(subject));
