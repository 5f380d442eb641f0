/* Where a descent's formula is typed. A fault is marked at its characters as the user types. */
#pragma once

#include <adwaita.h>

#include "app/sp-descent-editor.h"

#define SP_TYPE_FORMULA_ENTRY (sp_formula_entry_get_type ())
G_DECLARE_FINAL_TYPE (SpFormulaEntry, sp_formula_entry, SP, FORMULA_ENTRY, AdwBin)

/* The editor must outlive the entry. */
void sp_formula_entry_bind (SpFormulaEntry *self, SpDescentEditor *editor);

/* @formula may be NULL. */
void sp_formula_entry_show (SpFormulaEntry *self, const char *formula);
