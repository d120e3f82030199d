// Every value that was chosen and not derived, with its unit and its reason. A share of a radius is
// of the smaller radius, where two bodies meet.
#ifndef BUNCE_TUNING_H
#define BUNCE_TUNING_H

// ---- Defaults

#define DEFAULT_ROLLING 0.01   // of the load: a hard ball on felt
#define DEFAULT_STOP_SPEED 0.5 // px/s: too slow to see
#define USUAL_OBSTACLES 64     // the cards of a page
#define BASE_EVENTS 256        // a few bodies can have many impacts in a step,
#define EVENTS_PER_BODY 0.5    // and a gas at 30 Hz has two for every five bodies

// ---- The work of a step

#define SLICES_PER_SECOND 50 // at least: a 60 Hz frame that comes a little late is still one slice
#define BASE_BUDGET 20000    // impacts: a few ms of work
#define BUDGET_PER_BODY 16   // impacts in a slice: a hard landing of a pile needs a few
#define BUSY_IMPACTS 8       // in a slice: such a body is the cause, if the budget runs short
#define GIANT_IMPACTS 32     // in a slice: a held body that is dragged through its like has fewer
#define BASE_SCANS 2e6       // bodies looked at: only thousands on one spot come near this
#define SCANS_PER_SEARCH 64  // a search in a gas needs about 20

// ---- Flight

#define LEAST_SPEED 1e-8        // px/s: closing more slowly than this is rounding
#define LEAST_SOLVED_SPEED 1e-3 // px/s: the same for a path from the solver, which works in floats
#define ROUNDING 1e-6           // px: an overlap of less is none
#define BURIED 0.6              // of a radius: overlapping so far, a pair would collide without end

#define STRIKES_TO_COLLAPSE 32 // lossy impacts in a slice: a hard blow to a pile gives fewer
#define STRIKES_TO_HALT 250    // beyond these even dead impacts have no end
#define SHOVES_TO_CRUSH 100    // in a slice: more than the hops along a ring, or two turning walls
#define PARALLEL 1e-6          // radians: a narrower wedge would take millions of impacts
#define NARROWEST_WEDGE 0.03   // sine: a body leaves it at 33 times the speed of its jaws
#define LEAST_STRIKE 0.2       // share of an impact: a giant ploughing through specks takes less

#define SKIM 1e-3 // radians: the flattest bounce inside a ring, which any flatter would never end
#define STEEPEST_SKIM 0.01 // radians, if pressed: it then ends its slice within the solver's reach
#define HOPS 16      // in a slice, along a turning obstacle: each is shorter than a usual sub-step
#define RING_HOPS 64 // inside a ring, however fast it goes: far fewer than STRIKES_TO_HALT
#define ADVANCES 32  // in a slice, along a turning obstacle: a body dips 1/1024 of its sag into it
#define MOST_ADVANCES 100 // with those toward an impact, which double its digits each time
#define ARC_STRIDE 0.25   // of a radius: the most that the other end of a turning arc can cut in

// At most. The lean core looks for the next filled bucket one at a time, and so has fewer.
#define FORECASTS_PER_BUCKET (IS_FULL ? 1 : 8)

#define SIGHT 1.9      // radii that a fast body looks ahead: its path is then no larger than itself
#define SIGHT_GROWTH 4 // after each look that found little
#define EMPTY_SCAN 48  // bodies and cells: a search that saw fewer can afford to look further
#define FIRST_LOOK 4   // radii, among many obstacles: the box round that holds only a few
#define FEW_BODIES 32  // with no more than these, looking all the way is cheapest

#define SLOTS_TO_TRAIL 16 // for each awake body: to look at so many costs less than one search
#define SLOTS_TO_WIPE 8 // the same: to blank so many agendas at once costs less than one by itself

// A plough needs over 5, and a rattle would add them without end.
#define LONGEST_TRAIL_LIST 10 // pages

// ---- Lasting contact

// A pressed body's impacts below this speed are resting contact. It rises to what gravity adds in
// two frames, and falls for a small body, which must not sink far in the slice before it is solved.
#define RESTING_SPEED 30.0      // px/s
#define RESTING_FALL (1.0 / 30) // s
#define RESTING_RADII 9.0       // radii a second

// Pressed bodies that are swept along, as before a plough, have paths that cross by a little.
#define PATH_ERROR 0.1       // of their speed: at 0.05, a crushed wedge has twice the impacts
#define FASTEST_SINKING 18.0 // radii a second: half of BURIED in a frame

// Bodies are a contact while their skins meet. A thick skin saves searches, a thin one contacts.
#define SKIN 0.1           // of the body's own radius
#define THICKEST_SKIN 1.0  // px: twice what the resting speed covers in a slice
#define MOST_BOUNDARIES 64 // that count as near one body: bunce.h states it
#define OWN_CONTACTS 5     // circles in a plane have at most three each, on average

#define SAG 0.03 // of a radius: load times sub-step squared; with more, slippery piles boil
#define FEWEST_SUBSTEPS 480   // a second: a load builds up by about a layer in each
#define MOST_SUBSTEPS 1920    // a second: bounds the cost of specks under strong gravity
#define SHORTEST_SUBSTEP 1e-9 // s: keeps its inverse within a float
#define SHORT_SLICE 0.5       // of the longest of late: frames jitter by less
#define FLEETING 0.015        // of it: in less, the loads add less speed than a pile rings with
#define MOST_GROWTH 16.0F     // of the loads in a slice: their rounding errors grow with them
#define COMPLIANCE 1e-7F      // the precision of a float: lets a stress that holds nothing go
#define CLOSING_RATE 5.0      // 1/s at which a loaded contact closes its gap: faster feeds ringing
#define BLOW_ROUNDS 4        // passes for each body in a collapse: enough for the digits of a float
#define LOOP_SHORTCUT 0.2    // for each loop of contacts: a pile then counts as a row of about five
#define BLOW_WORK 16384      // batches solved for one collapse: settles a row of a hundred
#define CREASE_WORK 24       // batches solved again in a sub-step: a lone body's two need 8 passes
#define READ_AHEAD_BODIES 16 // about as many cache misses as a processor can have under way
#define WIDEST_MASS_RATIO 128 // an iterative solver cannot hold up more against a boundary

#define SLOP 0.01         // of a radius: contacts rest inside this overlap, and so stay closed
#define WIDEST_SLOP 0.12F // px: between large bodies, more would show
#define MOST_GIVE 3.0F // of that, under a heavy load: a pile that is allowed less is slow to sleep
#define PUSH_OUT_RATE 40.0   // 1/s at which more than that is taken out: faster would shake a pile
#define PUSH_OUT_SPEED 180.0 // px/s: with the glide of easing, under 10 px in a frame
#define PUSH_OUT_PASSES 3    // in a slice: each lifts an overlap by about a layer
#define UPPER_BIAS 0.3 // of a shift, beyond half, for the upper body: more stirs a slippery pile
#define HEADROOM 4     // radii of free space over a body on a pile's surface: a cage has less
#define OVERHEAD 0.5   // cosine to up, of what is in that space: a mound's own slope is not
#define BUCKLE 0.125   // radians off its line, for a row that is too long for its place
#define BURDEN_TOLL 2  // of the work to lift what a body bears: pushing that out adds about 1.5
#define DEEP 0.2       // of a radius: pressed bodies that overlap by more need easing
#define SEAM 1e-3      // px: a corner that stands out less from a surface is part of it

#define STILL_SPEED 2.0   // px/s: a thirtieth of a pixel in a frame
#define STILL_RADII 1.0   // a second, for a smaller body: a world may be measured in metres
#define STILL_FALL 0.002  // s: under weak gravity, still is slower than a fall this long
#define SLEEP_TIME 0.4F   // s of stillness: longer than a body pauses at the end of a swing
#define LEAST_SUPPORT 0.1 // cosine to gravity: a steeper contact is beside a body, not under it

// ---- Easing

#define EASING_PASSES 24      // in a slice: 500 bodies on one spot are clear in a second
#define EASING_SEARCHES 12000 // in a slice, for one island: 24 passes over 500 bodies
#define EASING_OVERLAPS 256   // in a slice, for each body: in a deep clump, more gain little
#define LOCAL_PASSES 4        // after these, bodies that only touch make way too
#define EASING_RATE 0.57      // of the gradient: among six neighbours, an over-relaxation of 1.7
#define EASING_GAIN 2.5 // the most that the neighbours may count for together, lest it overshoot
#define HASTE 1.9 // over-relaxation in a large island: 2 / (1 + pi / n) for one 60 bodies across
#define LEAST_YIELD 0.1 // of an overlap: a giant does give way to a speck
#define CLEARANCE 0.04  // of a radius: aiming past touching ends the descent in finite time
#define IN_LINE 0.9     // cosine of the bend in a row: a hoop of 15 bodies is straighter
#define SIDESTEP 0.4    // of the squeeze on a body in a row: with 0.25, a hoop of 24 holds
#define GLIDE 6.0       // px in a slice: reads as a glide and not as a jump
#define PROGRESS 0.9    // of the strain: a fall to this shows that there is room
#define PATIENCE 0.5    // s without progress, after which an island is jammed
#define JAM_DAMPING 0.5 // of the velocity is left after each slice

#define SUBMERGING_LAYERS 4 // bodies over one's centre: more than a crush puts there

#define SHALLOW 0.5      // of a radius: a move this short cannot cross a line
#define ESCAPE_SHARE 0.4 // of the way out in each slice, beyond that: a tenth of a second in all
#define ESCAPE_PUSHES 4  // out of the deepest obstacle, again: enough for a corner
#define RING_GROWTH 1.2  // between the rings on which an open place is sought

// ---- Crowds

#ifndef CROWD_SCALE // the fuzzer's worlds are small, so it makes a crowd of a few
#define CROWD_SCALE 1.0
#endif

#define REGION (256 * CROWD_SCALE) // bodies that wake or sleep at once: a hard blow moves fewer
#define SPREAD (48 * CROWD_SCALE)  // bodies that wake for a push on a rim, which is far gentler
#define AWAKE_MARGIN 3             // contacts from a moving body, within which none sleeps
#define TRUSTED_GRIP                                                                               \
  0.25 // of its load, at most: a sleeper that loses one of two supports must wake

#define CACHED_BODIES                                                                              \
  (16000 * CROWD_SCALE) // awake: with fewer, reading ahead for impacts does not pay
#define CACHED_MEMBERS (CACHED_BODIES / 4) // the same in piles, where a body has contacts too
#define READ_AHEAD_STRIDE 32               // bodies that the sweep found: more gains nothing
#define SORT_READ_AHEAD 1024               // slots: more than a row of cells in a gas of 100,000
#define READ_AHEAD_BUCKETS 256             // of the calendar: what they need still fits the cache

// An obstacle's search of the grid costs about as much as so many bodies' searches of the tree.
#define BODIES_PER_MARKING (8 * CROWD_SCALE)

#define EASED_CROWD (600 * CROWD_SCALE) // overlapping: easing affords so many, and packs closer
#define HEAP_DEPTH 16   // bodies on top of one, for a heap to begin: no crush comes near it
#define THINNEST_HEAP 1 // and for it to go on: any thicker leaves easing to move it all
#define HEAP_REACH 3 // times the radius that a heap needs: its depth tells its number only roughly

// ---- Hands and feet

#define HAND_TIME_CONSTANT 0.02 // s: about a frame, so that the hand feels direct
#define HAND_ACCELERATION 1e5   // px/s^2: crosses a screen in 0.2 s, and crushes nothing
#define HAND_BRAKING 0.8        // of that, so that it stops in time with some to spare
#define SWEEP_SPEED 300.0       // px/s: a hand that only trembles on a hot gas is slower
#define SWEEP_SHARE 0.25        // of the speed that it aims at: behind a pointer it has over half
#define HANDFUL (256 * CROWD_SCALE) // bodies: more than an ordinary page has, fewer than a wedge
#define HAND_MASS_RATIO 3.0 // to what it pushes: with more, a heavy one crushes its way through
#define UNFELT 0.02         // of a held body's mass: a blow from less would not visibly turn it

#define ARRIVED 1e-3      // px
#define LEAST_STRIDE 0.6  // of a full one: a walker climbs 39 degrees, but pushes no equal
#define BARRING_SLOPE 0.7 // sine: meeting anything steeper than 45 degrees ends a walk

// ---- The grid

// How far bodies go in a leg. A shorter one takes more sorts, a longer one wider searches.
#define USUAL_LEG 0.33   // of the gap between them
#define SHORTEST_LEG 0.4 // radii: in a dense crowd, less hardly narrows a search
#define LONGEST_LEG 0.6  // of their spacing: any that go further cost less as outliers
#define MOST_LEGS 16     // in a slice: each costs a sort
#define BULLET_LEGS 24   // of the longest: a body that needs more leaves its cell in every one

// What a leg costs for each body, in searches by an outlier.
#define SWEPT_LEG_COST 0.05   // a free one
#define SEARCHED_LEG_COST 0.3 // one that is pressed or asleep, and so searches

// Of a leg. Were they all equal, they would end at round times, as impacts do in a neat scene; and
// to which leg such an impact belonged would be up to rounding.
#define LAST_LEG_LACK 0.0137

#define HAIR 1e-8       // px: more than the rounding of any position, and far less than ROUNDING
#define CAST_PIECE 64.0 // px: a few usual bodies. A cast's first look, or an obstacle's piece
#define CAST_GROWTH 1.1 // of how far it has looked: it crosses the widest box in a hundred pieces
#define MOST_PIECES 32  // of an obstacle: each costs a search, even where there are no bodies

// In the width of a cell. More would make a sketch sharper, but fit fewer large or fast bodies.
#define UNITS_PER_COLUMN 512

#define MOST_SKEW 2.0 // of the root mean square travel: enough where a tenth of the bodies are fast
#define LEAST_SLACK 0.05    // of a radius: room for a pile to creep in
#define OUTLIER_CELL 8.0    // of a tier's size: a search then looks at only four cells
#define SLOW_TRAVEL 0.1     // of a radius in a slice: less hardly wears the sort
#define TIER_CROWDING 16.0  // small bodies join a tier of larger ones until they crowd it so much
#define SORTS_PER_PLAN 12   // planning takes a pass over all bodies, and speeds change slowly
#define SAMPLED_BODIES 32   // enough to tell a blast,
#define OUTRUNNING_BODIES 4 // and more of them than are bullets in any usual crowd
#define WEAR_TO_SORT 8      // a sort pays once one body in this many has moved or left its cell
#define REFITS_TO_BUILD 4   // for each node of the obstacles' tree: by then it may fit them badly
#define SLAB_SHARE 0.125    // of a node's size: for shorter lines, a slab costs more than it saves
#define TREE_RATIO 8 // of a tree to all newer ones: more builds it more often, less slows searches
#define OUTLIERS_TO_PLAN 32 // one outlier in this many means that bodies have sped up

#endif
