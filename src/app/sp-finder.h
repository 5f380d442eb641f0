/* Runs one search for the best settings at a time, on other threads. */

#pragma once

#include "jobs/sp-search.h"

typedef struct SpFinder SpFinder;

/* `changed` is called when a search has ended. */
SpFinder *sp_finder_new (void (*changed) (gpointer owner), gpointer owner);
void sp_finder_free (SpFinder *self);

/* Forgets the last search. With a design, it starts another. */
void sp_finder_start (SpFinder *self, const SpDesign *design, guint metric);

/* A share, or NaN if no search is under way. */
double sp_finder_get_progress (const SpFinder *self);

/* What the last search found, or why it failed, as markup. NULL if there is neither. */
const char *sp_finder_get_report (const SpFinder *self);

/* The winner and its model, or NULL. */
const SpSettings *sp_finder_get_best (const SpFinder *self, const SpModel **model);
