// The polynomial behind atan2 on both back ends.
#pragma once

// A minimax fit to (atan(t) - t) / t^3 in t^2 for t from 0 to 1, highest power first.
#define FW_ARCTANGENT_TERMS \
  -0.0042703816F, 0.0227536547F, -0.0573943506F, 0.0976933148F, -0.13968191F, 0.199613676F, -0.33331584F
