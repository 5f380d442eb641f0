/* Text as the user reads and types it, in the user's locale. */
#pragma once

#include <gtk/gtk.h>

constexpr int SP_ALL_DIGITS = 17;

char sp_typing_get_decimal_mark (void);

/* A point is taken in every locale. */
char sp_typing_find_decimal_mark (const char *text);

/* Rounded to that many digits, except that a whole number keeps its value. SP_ALL_DIGITS gives the
 * fewest that are exact. */
char *sp_typing_show (double value, int digits);

/* The text without blanks around it, and with a point for the locale's decimal mark. */
char *sp_typing_respell (const char *text);

/* An error's message, made to start a sentence. */
char *sp_typing_capitalize (const char *message);

/* Calls `commit` when the user presses Enter in the entry or leaves it, having changed its text.
 * Escape takes the change back, and leaves. Until then, each change activates "win.typing" with the
 * field's label and the text, which is empty once it is committed. The label is the widget name of
 * the entry or of its nearest named ancestor. */
void sp_typing_watch (GtkEntry *entry, void (*commit) (GtkEntry *entry, gpointer data),
                      gpointer data);

/* Sets a watched entry's text. What is half typed stays, unless the text is a new one. */
void sp_typing_set_text (GtkEntry *entry, const char *text);

/* Focuses the field with that label and puts @text in it, uncommitted. Returns whether it is on
 * screen. */
gboolean sp_typing_restore (GtkWindow *window, const char *field, const char *text);

/* Commits now what is half typed in the watched entry that has the focus in the widget's window, if
 * one has. */
void sp_typing_finish_in_window (GtkWidget *widget);
