// A heap is bodies that lie many deep on each other, as when thousands are added on one spot. To
// weigh all of their overlaps would take the square of their number.
#ifndef BUNCE_HEAP_H
#define BUNCE_HEAP_H

// Glides the heaps among the roster's seeds apart, and marks their bodies HEAPED for this slice.
void scatter_heaps(void);

#endif
