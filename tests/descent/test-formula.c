#include "descent/sp-formula-parser.h"
#include "sp-test-support.h"

static constexpr double X0 = 0.7;
static constexpr double Y0 = 1.9;

static double
evaluate (const SpObjective *objective, double x, double y, double gradient[2])
{
  SpGoal goal = sp_goal_make (objective, NULL, 0);

  return sp_goal_evaluate (&goal, (double[]){ x, y }, gradient);
}

static void
test_spellings (void)
{
  const struct
  {
    const char *text;
    double value;
  } cases[] = {
    { "x^2 + 3*sin(x)^2", X0 * X0 + 3 * sin (X0) * sin (X0) },
    { "f(x) = x² + 3 sin²x", X0 * X0 + 3 * sin (X0) * sin (X0) },
    { "x**2 + 3sin^2(x)", X0 * X0 + 3 * sin (X0) * sin (X0) },
    { "-x^2 - -y", Y0 - X0 * X0 },
    { "2^-x^2", pow (2, -X0 * X0) },
    { "2xy − ½x · y × π", (2 - G_PI / 2) * X0 * Y0 },
    { "sin 2x cos y^2", sin (2 * X0) * cos (Y0 * Y0) },
    { "x₁ x_2 + x2⁻² + 0x1", X0 * Y0 + 1 / (Y0 * Y0) },
    { "1e-1x + 2e - x + .5", 0.1 * X0 + 2 * G_E - X0 + 0.5 },
    { "2|x - |y|| + √(x) + e^{x y}", 2 * (Y0 - X0) + sqrt (X0) + exp (X0 * Y0) },
    { "x/y/2*3", X0 / Y0 / 2 * 3 },
    { "(x - y)^3 + x^0", pow (X0 - Y0, 3) + 1 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SpModel) model = sp_test_formula (cases[i].text, NULL);
      double gradient[2];

      sp_assert_close (evaluate (sp_problem_from_model (model)->objective, X0, Y0, gradient),
                       cases[i].value, 1e-14);
    }
}

/* Central differences with a step of 10⁻⁵ are good to about 10⁻⁹. */
static void
test_derivatives (void)
{
  static const char *const formulas[] = {
    "sin(x y) + cos(x - y) tan(x/y)",
    "atan(x y) sinh x / cosh y + tanh(x^2 y)",
    "x^y + y^2.5 + 2^x + exp(-x y)",
    "log(x + y) sqrt(x y) + |x - y|^3",
    "x^-3 y^70/1e18",
  };
  const double h = 1e-5;

  for (gsize i = 0; i < G_N_ELEMENTS (formulas); i++)
    {
      g_autoptr (SpObjective) objective = sp_formula_new (formulas[i], NULL);
      SpGoal goal = sp_goal_make (objective, NULL, 0);
      double gradient[2];
      double hessian[2][2];

      evaluate (objective, X0, Y0, gradient);
      objective->type->fill_hessian (&goal, (double[]){ X0, Y0 }, hessian[0]);
      for (int a = 0; a < 2; a++)
        {
          double above[2];
          double below[2];
          double rise = evaluate (objective, X0 + h * (a == 0), Y0 + h * (a == 1), above)
                        - evaluate (objective, X0 - h * (a == 0), Y0 - h * (a == 1), below);

          sp_assert_close (gradient[a], rise / (2 * h), 1e-7);
          for (int b = 0; b < 2; b++)
            sp_assert_close (hessian[a][b], (above[b] - below[b]) / (2 * h), 1e-7);
        }
    }
}

static void
test_quadratics_are_known (void)
{
  g_autoptr (SpObjective) quadratic =
      sp_formula_new ("(x - 1)^2 + 5(x + y)(x + y)/2 - 5 x y + 4", NULL);
  g_autoptr (SpObjective) kinked = sp_formula_new ("x^2 + |x|", NULL);

  g_assert_true (quadratic->mu == 5 && quadratic->lipschitz == 7);
  g_assert_true (isnan (kinked->mu));
}

static void
test_errors_name_the_character (void)
{
  static const char *const cases[][2] = {
    { "x² + foo", "character 6, “foo”: this name is not known" },
    { "x + ", "character 5, at the end" },
    { "", "character 1, at the end" },
    { "2(x + y", "character 2, “(”: this is never closed" },
    { "x + y)", "character 6, “)”: this was never opened" },
    { "1/2x", "character 4, “x”: this could be above or below the line" },
    { "0,5 x", "character 2, “,”: write decimals with a point" },
    { "x 2", "character 3, “2”: an operator is missing" },
    { "x1 + y", "character 6, “y”: use either" },
    { "x0", "numbered from 1" },
    { "x/(1 - 1)", "character 2, “/”: this has no finite value" },
    { "x + log(-1)", "character 5, “log”: this has no finite value" },
    { "1e999 x", "character 1, “1e999”" },
    { "log10(x)", "“log10”: this name is not known" },
    { "sin^-1 x", "could mean an inverse" },
    { "x^2 - √2x", "character 9, “x”: this could be inside the function or outside" },
    { "cos 2π(x - 1)", "inside the function or outside" },
    { "sin x/2", "inside the function or outside" },
    { "log2 x", "“log2”: this name is not known" },
    { "e^-2x", "part of the exponent or not" },
    { "x^1/2", "part of the exponent or not" },
    { "|2|x|-1|", "character 5, “|”: this bar could open or close" },
    { "x <b>", "character 3, “<”" },
    { "3 + 4", "no variable" },
  };
  g_autofree char *deep = g_strnfill (SP_MAX_FORMULA_LENGTH, '(');
  g_autoptr (GError) too_deep = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (sp_formula_new (cases[i][0], &error));
      sp_assert_contains (error->message, cases[i][1]);
    }
  g_assert_null (sp_formula_new (deep, &too_deep));
  sp_assert_contains (too_deep->message, "nested too deeply");
}

int
main (int argc, char **argv)
{
  sp_test_init (&argc, &argv);
  g_test_add_func ("/formula/spellings", test_spellings);
  g_test_add_func ("/formula/derivatives", test_derivatives);
  g_test_add_func ("/formula/quadratics-are-known", test_quadratics_are_known);
  g_test_add_func ("/formula/errors-name-the-character", test_errors_name_the_character);
  return g_test_run ();
}
