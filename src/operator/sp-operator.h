/* The model of the `operator` kind: affine maps H(x, y) = A_y x + c_y, and a Markov chain over them
 * that starts at the first. Their expectation under its stationary law d is h. */
#pragma once

#include "chain/sp-classes.h"
#include "chain/sp-sampler.h"
#include "core/sp-model.h"

constexpr int SP_MAX_OPERATOR_DIMENSION = 512;
constexpr int SP_MAX_MAPS = 1000;
constexpr int SP_MAX_MAP_ENTRIES = 20000000;

/* An operator as it is written down. */
typedef struct
{
  guint dimension;
  guint n_maps;
  double *maps;  /* For each, the rows of A and then c. */
  double *chain; /* By rows. */
  double *start;
  double order; /* Of the norm: 1, 2 or infinity. */
} SpOperatorParts;

typedef struct
{
  SpModel model;
  SpOperatorParts parts;

  double *columns; /* The maps again, each as the columns of A and then c. SP_LANES zeros follow. */
  SpChain *chain;
  SpClasses *classes;
  guint n_transient;
  double *stationary;
  SpSampler samplers[2]; /* By SpSampling: along the chain, and from d. */
  double *deviation;     /* Z, or NULL if it was not found. */

  double *mean;                           /* h, laid out like a map. */
  double lipschitz;                       /* The greatest of the maps'. */
  double lipschitz_under[SP_N_SAMPLINGS]; /* Of those that each sampling applies. */

  /* The fixed points are `anchor`, which is the one nearest to the origin, plus any of the
   * directions after the first `rank`. */
  gboolean has_fixed_points;
  double *anchor;
  guint rank;
  double *directions;    /* Orthonormal rows. */
  double least_residual; /* In the Euclidean norm. */

  double *axes; /* Two rows, for the plane that the iterates are drawn in. The second is zero in one
                   dimension. */
} SpOperator;

extern const SpKind sp_operator_kind;

gboolean sp_operator_check_size (double dimension, double n_maps, GError **error);

/* Identity maps under a uniform chain, from the origin, in the Euclidean norm. */
SpOperatorParts sp_operator_parts_make (guint dimension, guint n_maps);

/* A copy of another size. It keeps what fits, and leaves out the map `dropped`, if there is such a
 * one. Every map leads to a new one, and rows are rescaled. */
SpOperatorParts sp_operator_parts_resize (const SpOperatorParts *self, guint dimension,
                                          guint n_maps, guint dropped);

void sp_operator_parts_clear (SpOperatorParts *self);

static inline gsize
sp_operator_parts_get_map_length (const SpOperatorParts *self)
{
  return (gsize) self->dimension * (self->dimension + 1);
}

static inline double *
sp_operator_parts_get_map (const SpOperatorParts *self, guint index)
{
  return self->maps + index * sp_operator_parts_get_map_length (self);
}

/* Sets one probability, from 0 to 1, and rescales the others of its row to suit. */
void sp_operator_parts_set_probability (SpOperatorParts *self, guint from, guint to,
                                        double probability);

/* Copies the parts. Fails unless the chain's rows are distributions, and lead to one recurrent
 * class. A large model takes seconds. */
SpModel *sp_operator_new (const SpOperatorParts *parts, GError **error);
void sp_operator_clear (SpModel *model);

/* result ← Ax + c. */
void sp_operator_apply (guint dimension, const double *map, const double *x, double *result);

/* The nearest fixed point, by Euclidean distance. With none, the nearest point of least residual.
 */
void sp_operator_find_nearest (const SpOperator *self, const double *x, double *nearest);

/* The Lipschitz constant of ηx + (1 − η)H, or a bound on it of at most 1. NaN if that would take
 * long. */
double sp_operator_get_lipschitz (const SpOperator *self, SpSampling sampling, double eta);

static inline const SpOperator *
sp_operator_from_model (const SpModel *model)
{
  g_assert (model->kind == &sp_operator_kind);
  return (const SpOperator *) model;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SpOperatorParts, sp_operator_parts_clear)
