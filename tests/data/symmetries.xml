<cases>
<case by="EMBER-24"><xform rotate_z="0.8" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <maps fields="5">0.273487 -0.424252 0.275 0.4 0 -0.432028 0.368533 0.5 -0.7 0 -1.82275 -0.994958 0.125 0.2 0 -0.129194 -2.23007 0.725 1.3 0 -0.3966 -0.588352 0.425 -0.1 0 3.23128 -1.33691 0.575 0.8 0</maps></case>
<case by="JWildfire V9"><xform sym_ng12="0.8" sym_ng12_space="0.2" sym_ng12_spacex="0.5" sym_ng12_spacey="-0.1" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <scatters fields="5">-0.9504 -0.6632 0.6632 0.9504 -0.4704 -0.1832 0.1832 0.4704 0.275 0.275 0.275 0.275 0.32 0.32 0.32 0.32 0 0 0 0 -0.3224 -0.1728 0.1728 0.3224 -0.3072 -0.1576 0.1576 0.3072 0.5 0.5 0.5 0.5 -0.56 -0.56 -0.56 -0.56 0 0 0 0</scatters></case>
<case by="JWildfire V9"><xform sym_ng15="0.8" sym_ng15_radius="0.6" sym_ng15_stepx="1.6" sym_ng15_stepy="1.1" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <scatters fields="5">-1.08261 -0.229289 0.229289 1.08261 -1.16981 -0.458396 0.421604 1.18821 0.275 0.275 0.275 0.275 0.32 0.32 0.32 0.32 0 0 0 0 -0.732291 -0.630479 0.630479 0.732291 -0.552063 -0.392211 0.487789 0.504274 0.5 0.5 0.5 0.5 -0.56 -0.56 -0.56 -0.56 0 0 0 0</scatters></case>
<case by="JWildfire V9"><xform shift="0.8" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">0.458394 0.0393187 0.275 0.32 0 -0.319206 -0.301481 0.5 -0.56 0 0.374394 -1.69668 0.125 0.16 0 1.73279 -0.713481 0.725 1.04 0 0.417594 -0.511081 0.425 -0.08 0 1.88399 2.06412 0.575 0.64 0</maps></case>
<case by="EMBER-24"><xform Kaleidoscope="0.8" Kaleidoscope_pull="0.2" Kaleidoscope_rotate="0.7" Kaleidoscope_line_up="0.4" Kaleidoscope_x="0.1" Kaleidoscope_y="0.3" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <maps fields="5">0.650331 1.30892 0.275 0 0 0.470443 -1.08925 0.5 0 0 2.13278 -1.33942 0.125 0 0 2.10421 0.46957 0.725 0 0 1.11158 -0.567685 0.425 0 0 -0.257311 3.82177 0.575 0 0</maps></case>
<case by="JWildfire V9"><xform kaleidoscope="0.8" kaleidoscope_pull="0.2" kaleidoscope_rotate="0.7" kaleidoscope_line_up="0.4" kaleidoscope_x="0.1" kaleidoscope_y="0.3" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">0.569683 1.36268 0.275 0.32 0 0.574739 -1.12105 0.5 -0.56 0 2.37753 -1.02463 0.125 0.16 0 1.95617 0.872137 0.725 1.04 0 1.13635 -0.433714 0.425 -0.08 0 -0.928667 3.8097 0.575 0.64 0</maps></case>
<case by="JWildfire V9"><xform linear="1" post_axis_symmetry_wf="0.8" post_axis_symmetry_wf_axis="0" post_axis_symmetry_wf_centre_x="0.1" post_axis_symmetry_wf_centre_y="-0.3" post_axis_symmetry_wf_centre_z="0.2" post_axis_symmetry_wf_rotation="20" post_axis_symmetry_wf_x1colorshift="0.1" post_axis_symmetry_wf_x2colorshift="0.6" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <scatters fields="5">-0.787204 -0.787204 0.987204 0.987204 -0.166384 -0.166384 -0.166384 -0.166384 0.375 0.375 0.875 0.875 0.4 0.4 0.4 0.4 0 0 0 0 -0.0718774 -0.0718774 0.271877 0.271877 -0.234249 -0.234249 -0.234249 -0.234249 0.1 0.1 0.6 0.6 -0.7 -0.7 -0.7 -0.7 0 0 0 0</scatters></case>
<case by="JWildfire V9" preserve_z="0"><xform linear="1" post_axis_symmetry_wf="0.8" post_axis_symmetry_wf_axis="1" post_axis_symmetry_wf_centre_x="0.1" post_axis_symmetry_wf_centre_y="-0.3" post_axis_symmetry_wf_centre_z="0.2" post_axis_symmetry_wf_rotation="20" post_axis_symmetry_wf_y1colorshift="0.1" post_axis_symmetry_wf_y2colorshift="0.6" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <scatters fields="5">0.748135 0.748135 0.748135 0.748135 -0.946301 -0.946301 0.346301 0.346301 0.375 0.375 0.875 0.875 0 0 0 0 0 0 0 0 -0.310946 -0.310946 -0.310946 -0.310946 -0.878436 -0.878436 0.278436 0.278436 0.1 0.1 0.6 0.6 0 0 0 0 0 0 0 0</scatters></case>
<case by="JWildfire V9"><xform linear="1" post_axis_symmetry_wf="0.8" post_axis_symmetry_wf_axis="2" post_axis_symmetry_wf_centre_x="0.1" post_axis_symmetry_wf_centre_y="-0.3" post_axis_symmetry_wf_centre_z="0.2" post_axis_symmetry_wf_rotation="20" post_axis_symmetry_wf_z1colorshift="0.1" post_axis_symmetry_wf_z2colorshift="0.6" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <scatters fields="5">0.669813 0.669813 0.669813 0.669813 0.129 0.129 0.129 0.129 0.375 0.375 0.875 0.875 -0.731112 -0.731112 0.131112 0.131112 0 0 0 0 -0.619791 -0.619791 -0.619791 -0.619791 -0.297 -0.297 -0.297 -0.297 0.1 0.1 0.6 0.6 -0.570107 -0.570107 -0.0298935 -0.0298935 0 0 0 0</scatters></case>
<case by="JWildfire V9"><xform linear="1" post_point_symmetry_wf="0.8" post_point_symmetry_wf_centre_x="0.1" post_point_symmetry_wf_centre_y="-0.3" post_point_symmetry_wf_order="4" post_point_symmetry_wf_colorshift="0.22" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <scatters fields="5">-0.2432 -0.2104 0.4104 0.4432 -0.6432 -0.6104 0.0104 0.0432 0.275 0.495 0.715 0.935 0.4 0.4 0.4 0.4 0 0 0 0 -0.3672 0.0976 0.1024 0.5672 -0.7672 -0.3024 -0.2976 0.1672 0.16 0.5 0.72 0.94 -0.7 -0.7 -0.7 -0.7 0 0 0 0</scatters></case>
<case by="EMBER-24"><xform linear="1" pre_mirror_x="0.8" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <scatters fields="5">-0.488 -0.488 0.488 0.488 0.129 0.129 0.129 0.129 0.275 0.275 0.275 0.275 0.4 0.4 0.4 0.4 0 0 0 0 -0.484 -0.484 0.484 0.484 -0.297 -0.297 -0.297 -0.297 0.5 0.5 0.5 0.5 -0.7 -0.7 -0.7 -0.7 0 0 0 0</scatters></case>
<case by="EMBER-24"><xform linear="1" post_mirror_y="0.8" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <scatters fields="5">0.488 0.488 0.488 0.488 -0.129 -0.129 0.129 0.129 0.275 0.275 0.275 0.275 0.4 0.4 0.4 0.4 0 0 0 0 -0.484 -0.484 -0.484 -0.484 -0.297 -0.297 0.297 0.297 0.5 0.5 0.5 0.5 -0.7 -0.7 -0.7 -0.7 0 0 0 0</scatters></case>
<case by="EMBER-24"><xform linear="1" post_mirror_z="0.8" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <scatters fields="5">0.488 0.488 0.488 0.488 0.129 0.129 0.129 0.129 0.275 0.275 0.275 0.275 -0.4 -0.4 0.4 0.4 0 0 0 0 -0.484 -0.484 -0.484 -0.484 -0.297 -0.297 -0.297 -0.297 0.5 0.5 0.5 0.5 -0.7 -0.7 0.7 0.7 0 0 0 0</scatters></case>
<case by="EMBER-24"><xform mirror_x="0.8" linear="0.5" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <scatters fields="5">-0.244 -0.244 0.732 0.732 0.1935 0.1935 0.1935 0.1935 0.275 0.275 0.275 0.275 0.6 0.6 0.6 0.6 0 0 0 0 -0.726 -0.726 0.242 0.242 -0.4455 -0.4455 -0.4455 -0.4455 0.5 0.5 0.5 0.5 -1.05 -1.05 -1.05 -1.05 0 0 0 0</scatters></case>
<case by="EMBER-24"><xform mirror_y="0.8" linear="0.5" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <scatters fields="5">0.732 0.732 0.732 0.732 -0.0645 -0.0645 0.1935 0.1935 0.275 0.275 0.275 0.275 0.6 0.6 0.6 0.6 0 0 0 0 -0.726 -0.726 -0.726 -0.726 -0.4455 -0.4455 0.1485 0.1485 0.5 0.5 0.5 0.5 -1.05 -1.05 -1.05 -1.05 0 0 0 0</scatters></case>
<case by="EMBER-24"><xform mirror_z="0.8" linear="0.5" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <scatters fields="5">0.732 0.732 0.732 0.732 0.1935 0.1935 0.1935 0.1935 0.275 0.275 0.275 0.275 -0.2 -0.2 0.6 0.6 0 0 0 0 -0.726 -0.726 -0.726 -0.726 -0.4455 -0.4455 -0.4455 -0.4455 0.5 0.5 0.5 0.5 -1.05 -1.05 0.35 0.35 0 0 0 0</scatters></case>
<case by="EMBER-24"><xform flipy="0.8" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <maps fields="5">0.3904 -0.1032 0.275 0 0 -0.3872 -0.2376 0.5 0 0 0.3064 1.6328 0.125 0 0 1.6648 0.6496 0.725 0 0 0.3496 0.4472 0.425 0 0 1.816 -2.128 0.575 0 0</maps></case>
<case by="JWildfire V9"><xform flipy="0.8" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">0.3904 -0.1032 0.275 0.32 0 -0.3872 -0.2376 0.5 -0.56 0 0.3064 1.6328 0.125 0.16 0 1.6648 0.6496 0.725 1.04 0 0.3496 0.4472 0.425 -0.08 0 1.816 -2.128 0.575 0.64 0</maps></case>
<case by="EMBER-24"><xform flipcircle="0.8" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <maps fields="5">0.3904 -0.1032 0.275 0 0 -0.3872 0.2376 0.5 0 0 0.3064 -1.6328 0.125 0 0 1.6648 -0.6496 0.725 0 0 0.3496 0.4472 0.425 0 0 1.816 2.128 0.575 0 0</maps></case>
<case by="JWildfire V9"><xform flipcircle="0.8" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">0.3904 -0.1032 0.275 0.32 0 -0.3872 0.2376 0.5 -0.56 0 0.3064 -1.6328 0.125 0.16 0 1.6648 -0.6496 0.725 1.04 0 0.3496 0.4472 0.425 -0.08 0 1.816 2.128 0.575 0.64 0</maps></case>
<case by="JWildfire V9"><xform bi_linear="0.8" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">0.1032 0.3904 0.275 0.32 0 -0.2376 -0.3872 0.5 -0.56 0 -1.6328 0.3064 0.125 0.16 0 -0.6496 1.6648 0.725 1.04 0 -0.4472 0.3496 0.425 -0.08 0 2.128 1.816 0.575 0.64 0</maps></case>
<case by="EMBER-24"><xform shift="0.8" shift_x="0.3" shift_y="0.5" shift_angle="25" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <maps fields="5">0.438867 -0.360751 0.275 0 0 -0.338733 -0.701551 0.5 0 0 0.354867 -2.09675 0.125 0 0 1.71327 -1.11355 0.725 0 0 0.398067 -0.911151 0.425 0 0 1.86447 1.66405 0.575 0 0</maps></case>
<case by="JWildfire V9"><xform shift="0.8" shift_shift_x="0.3" shift_shift_y="0.5" shift_angle="25" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">0.438867 -0.360751 0.275 0.32 0 -0.338733 -0.701551 0.5 -0.56 0 0.354867 -2.09675 0.125 0.16 0 1.71327 -1.11355 0.725 1.04 0 0.398067 -0.911151 0.425 -0.08 0 1.86447 1.66405 0.575 0.64 0</maps></case>
</cases>
