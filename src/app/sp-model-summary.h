/* The model in words: its structure and gain, and how fast it will learn. */
#pragma once

#include <adwaita.h>

#include "app/sp-mdp-advisor.h"

#define SP_TYPE_MODEL_SUMMARY (sp_model_summary_get_type ())
G_DECLARE_FINAL_TYPE (SpModelSummary, sp_model_summary, SP, MODEL_SUMMARY, AdwBin)

/* Adds "tune-steps" to the window's actions. The session and the advisor must outlive the summary.
 */
void sp_model_summary_bind (SpModelSummary *self, SpSession *session, SpMdpAdvisor *advisor,
                            GActionMap *actions);
