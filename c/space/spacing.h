// How far apart the bodies are.
#ifndef BUNCE_SPACING_H
#define BUNCE_SPACING_H

// In px: the side of the square that each has to itself, where most of them are. A clump in a huge
// box counts as dense. It overwrites grid.starts, so a sort must follow.
double measure_spacing(void);

#endif
