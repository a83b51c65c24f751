/** The version of what the module keeps in documents' flags. It leaves alone those that a later one wrote. */
export const FLAGS_VERSION = 1;
