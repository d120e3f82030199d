// Which bodies go along when an obstacle is moved.
#ifndef BUNCE_RIDERS_H
#define BUNCE_RIDERS_H

// Fills the roster with those that rest on an obstacle, those that rest on them, and so on up.
void list_riders(int obstacle);

#endif
