// Doubly linked lists of indices, wherever their links are kept.
#ifndef BUNCE_LIST_H
#define BUNCE_LIST_H

#include "base/vec.h"

enum { LIST_END = -1 }; // all ones, so that memset can empty a table of lists

typedef struct {
  int32_t previous, next;
} Link;

typedef Link *LinkOf(int item);

// In an empty list, the write that the next item would get goes to this one. So no branch waits for
// the head to come from memory.
INLINE void list_push(int32_t *head, int item, LinkOf *link_of) {
  int next = *head;
  link_of(next != LIST_END ? next : item)->previous = item;
  *link_of(item) = (Link){LIST_END, next};
  *head = item;
}

INLINE void list_remove(int32_t *head, int item, LinkOf *link_of) {
  Link link = *link_of(item);
  if (link.next != LIST_END) link_of(link.next)->previous = link.previous;
  *(link.previous != LIST_END ? &link_of(link.previous)->next : head) = link.next;
}

#endif
