/* The experiment file, *.stillpoint. It is read by sp_experiment_importer. */
#pragma once

#include "io/sp-document.h"

constexpr int SP_FILE_FORMAT = 1;
#define SP_FILE_SUFFIX ".stillpoint"

GBytes *sp_document_to_json (const SpDocument *self);
