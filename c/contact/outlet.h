// An overlap leaves a pile through its free surface. The way there is straight up, unless the pile
// is capped: by a lid, or only by a peg, a shelf, or a wall that leans over it.
#ifndef BUNCE_OUTLET_H
#define BUNCE_OUTLET_H

#include "contact/island.h"

// Last in unpack_contacts: looks for a way round the caps. If there is one, the end of each pair
// that is further along it will take more of a push out.
void route_to_outlet(const Island *island);

#endif
