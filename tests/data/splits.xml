<cases>
<case by="EMBER-24"><xform lazysusan="0.8" lazysusan_spin="1.2" lazysusan_space="0.3" lazysusan_twist="0.7" lazysusan_x="0.2" lazysusan_y="-0.3" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <maps fields="5">0.307083 0.463975 0.275 0.32 0 -0.568015 -0.395416 0.5 -0.56 0 0.325104 -1.87207 0.125 0.16 0 1.8714 -0.771736 0.725 1.04 0 0.413432 -0.678556 0.425 -0.08 0 1.97426 2.30843 0.575 0.64 0</maps></case>
<case by="JWildfire V9"><xform lazysusan="0.8" lazysusan_spin="1.2" lazysusan_space="0.3" lazysusan_twist="0.7" lazysusan_x="0.2" lazysusan_y="-0.3" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">0.347083 0.523975 0.275 0.32 0 -0.528015 -0.335416 0.5 -0.56 0 0.365104 -1.81207 0.125 0.16 0 1.9114 -0.711736 0.725 1.04 0 0.453432 -0.618556 0.425 -0.08 0 2.01426 2.36843 0.575 0.64 0</maps></case>
<case by="JWildfire V9"><xform splits="0.8" splits_x="0.3" splits_y="-0.2" splits_lshear="0.1" splits_rshear="0.25" splits_ushear="-0.4" splits_dshear="0.6" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">0.3104 0.1432 0.275 0.32 0 -1.1072 -0.1576 0.5 -0.56 0 0.0664 -1.2728 0.125 0.16 0 1.4248 -0.2896 0.725 1.04 0 0.1096 -0.0872 0.425 -0.08 0 1.736 2.168 0.575 0.64 0</maps></case>
<case by="EMBER-24"><xform separation="0.8" separation_x="0.63" separation_y="0.38" separation_xinside="0.13" separation_yinside="0.13" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <maps fields="5">0.586765 0.307623 0.275 0.32 0 -0.585227 -0.354948 0.5 -0.56 0 0.549996 -1.44859 0.125 0.16 0 1.52299 -0.632766 0.725 1.04 0 0.567933 -0.482608 0.425 -0.08 0 1.64856 1.87296 0.575 0.64 0</maps></case>
<case by="EMBER-24"><xform splits="0.8" splits_x="0.63" splits_y="0.63" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <maps fields="5">0.8944 0.6072 0.275 0.32 0 -0.8912 -0.7416 0.5 -0.56 0 0.8104 -2.1368 0.125 0.16 0 2.1688 -1.1536 0.725 1.04 0 0.8536 -0.9512 0.425 -0.08 0 2.32 2.632 0.575 0.64 0</maps></case>
<case by="EMBER-24"><xform wedge="0.8" wedge_angle="0.93" wedge_hole="0.13" wedge_count="3" wedge_swirl="0.13" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <maps fields="5">0.499591 0.0909925 0.275 0.32 0 -0.384116 -0.405143 0.5 -0.56 0 0.0365653 -1.76492 0.125 0.16 0 1.8891 -0.0857936 0.725 1.04 0 0.603854 -0.294028 0.425 -0.08 0 -0.267951 2.88914 0.575 0.64 0</maps></case>
<case by="EMBER-24"><xform circus="0.8" circus_scale="0.7" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <maps fields="5">0.27328 0.07224 0.275 0 0 -0.27104 -0.16632 0.5 0 0 0.437714 -2.33257 0.125 0 0 2.37829 -0.928 0.725 0 0 0.24472 -0.31304 0.425 0 0 2.59429 3.04 0.575 0 0</maps></case>
<case by="JWildfire V9"><xform circus="0.8" circus_scale="0.7" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">0.27328 0.07224 0.275 0.32 0 -0.27104 -0.16632 0.5 -0.56 0 0.437714 -2.33257 0.125 0.16 0 2.37829 -0.928 0.725 1.04 0 0.24472 -0.31304 0.425 -0.08 0 2.59429 3.04 0.575 0.64 0</maps></case>
<case by="EMBER-24"><xform octapol="0.8" octapol_polarweight="0.3" octapol_radius="1.2" octapol_s="0.2" octapol_t="0.6" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <maps fields="5">0.0453595 0.00912406 0.275 0.32 0 0.717169 -0.114203 0.5 -0.56 0 0.04596 -0.24492 0.125 0.16 0 0.49944 -0.19488 0.725 1.04 0 0.322747 -0.176774 0.425 -0.08 0 0.5448 0.6384 0.575 0.64 0</maps></case>
<case by="JWildfire V9" preserve_z="0"><xform octapol="0.8" octapol_polarweight="0.3" octapol_radius="1.2" octapol_s="0.2" octapol_t="0.6" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">0.0453595 0.00912406 0.275 0.32 0 0.717169 -0.114203 0.5 -0.56 0 0.04596 -0.24492 0.125 0.16 0 0.49944 -0.19488 0.725 1.04 0 0.322747 -0.176774 0.425 -0.08 0 0.5448 0.6384 0.575 0.64 0</maps></case>
<case by="EMBER-24"><xform octapol="0.8" octapol_polarweight="0.3" octapol_radius="0.5" octapol_s="0.1" octapol_t="0.5" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <maps fields="5">0.05856 0.01548 0.275 0.32 0 -0.05808 -0.03564 0.5 -0.56 0 0.09192 -0.48984 0.125 0.16 0 0.49944 -0.19488 0.725 1.04 0 0.10488 -0.13416 0.425 -0.08 0 0.2724 0.3192 0.575 0.64 0</maps></case>
<case by="JWildfire V9" preserve_z="0"><xform octapol="0.8" octapol_polarweight="0.3" octapol_radius="0.5" octapol_s="0.1" octapol_t="0.5" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">0.05856 0.01548 0.275 0.32 0 -0.05808 -0.03564 0.5 -0.56 0 0.09192 -0.48984 0.125 0.16 0 0.49944 -0.19488 0.725 1.04 0 0.10488 -0.13416 0.425 -0.08 0 0.2724 0.3192 0.575 0.64 0</maps></case>
<case by="EMBER-24"><xform oscilloscope2="0.8" oscilloscope2_separation="0.6" oscilloscope2_frequencyx="0.7" oscilloscope2_frequencyy="1.3" oscilloscope2_amplitude="1.2" oscilloscope2_perturbation="0.8" oscilloscope2_damping="0.3" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <maps fields="5">0.3904 0.1032 0.275 0 0 -0.3872 -0.2376 0.5 0 0 0.3064 -1.6328 0.125 0 0 1.6648 -0.6496 0.725 0 0 0.3496 -0.4472 0.425 0 0 1.816 2.128 0.575 0 0</maps></case>
<case by="JWildfire V9"><xform oscilloscope2="0.8" oscilloscope2_separation="0.6" oscilloscope2_frequencyx="0.7" oscilloscope2_frequencyy="1.3" oscilloscope2_amplitude="1.2" oscilloscope2_perturbation="0.8" oscilloscope2_damping="0.3" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">0.3904 0.1032 0.275 0.32 0 -0.3872 -0.2376 0.5 -0.56 0 0.3064 -1.6328 0.125 0.16 0 1.6648 -0.6496 0.725 1.04 0 0.3496 -0.4472 0.425 -0.08 0 1.816 2.128 0.575 0.64 0</maps></case>
<case by="EMBER-24"><xform trade="0.8" trade_r1="0.9" trade_d1="0.1" trade_r2="0.7" trade_d2="0.05" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <maps fields="5">-0.281422 0.0802667 0.275 0 0 0.5264 -0.305486 0.5 0 0 0.3064 -1.6328 0.125 0 0 1.6648 -0.6496 0.725 0 0 -0.249689 -0.347822 0.425 0 0 1.816 2.128 0.575 0 0</maps></case>
<case by="JWildfire V9"><xform trade="0.8" trade_r1="0.9" trade_d1="0.1" trade_r2="0.7" trade_d2="0.05" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">-0.281422 0.0802667 0.275 0.32 0 0.5264 -0.305486 0.5 -0.56 0 0.3064 -1.6328 0.125 0.16 0 1.6648 -0.6496 0.725 1.04 0 -0.249689 -0.347822 0.425 -0.08 0 1.816 2.128 0.575 0.64 0</maps></case>
<case by="FLAM3-3.1.1"><xform lazysusan="0.8" lazysusan_spin="3.27" lazysusan_space="0.33" lazysusan_twist="0.13" lazysusan_x="0.13" lazysusan_y="0.13" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45"/>
  <maps fields="2">-0.115959 -0.383891 0.595784 0.0753583 0.367049 -1.92052 1.94001 -0.762716 -0.168286 0.168548 2.00267 2.31148</maps></case>
<case by="FLAM3-3.1.1"><xform lazysusan="1.3" lazysusan_spin="-1.39" lazysusan_space="-0.02" lazysusan_twist="1.47" lazysusan_x="-1.06" lazysusan_y="1.14" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45"/>
  <maps fields="2">0.932293 0.493217 0.267242 -1.15125 0.793846 -2.29753 2.99744 -0.7163 0.861862 -0.394107 3.25186 3.78045</maps></case>
<case by="FLAM3-3.1.1"><xform oscilloscope="0.8" oscilloscope_separation="1.13" oscilloscope_frequency="3.27" oscilloscope_amplitude="1.13" oscilloscope_damping="0.13" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45"/>
  <maps fields="2">0.3904 -0.1032 -0.3872 -0.2376 0.3064 -1.6328 1.6648 0.6496 0.3496 -0.4472 1.816 2.128</maps></case>
<case by="FLAM3-3.1.1"><xform oscilloscope="1.3" oscilloscope_separation="1.52" oscilloscope_frequency="0.11" oscilloscope_amplitude="1.42" oscilloscope_damping="0.66" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45"/>
  <maps fields="2">0.6344 -0.1677 -0.6292 0.3861 0.4979 2.6533 2.7053 1.0556 0.5681 0.7267 2.951 3.458</maps></case>
<case by="FLAM3-3.1.1"><xform separation="0.8" separation_x="0.63" separation_y="0.38" separation_xinside="0.13" separation_yinside="0.13" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45"/>
  <maps fields="2">0.586765 0.307623 -0.585227 -0.354948 0.549996 -1.44859 1.52299 -0.632766 0.567933 -0.482608 1.64856 1.87296</maps></case>
<case by="FLAM3-3.1.1"><xform separation="1.3" separation_x="-0.77" separation_y="1.09" separation_xinside="-0.73" separation_yinside="0.61" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45"/>
  <maps fields="2">1.64821 1.32459 -1.64164 -1.23314 1.48146 -1.38946 4.85942 -1.12305 1.56569 -1.14919 5.27038 1.62768</maps></case>
<case by="FLAM3-3.1.1"><xform split="0.8" split_xsize="0.63" split_ysize="0.63" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45"/>
  <maps fields="2">0.3904 0.1032 -0.3872 -0.2376 -0.3064 -1.6328 -1.6648 0.6496 0.3496 -0.4472 1.816 -2.128</maps></case>
<case by="FLAM3-3.1.1"><xform split="1.3" split_xsize="2.06" split_ysize="2.12" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45"/>
  <maps fields="2">0.6344 -0.1677 0.6292 0.3861 0.4979 2.6533 2.7053 -1.0556 -0.5681 0.7267 2.951 -3.458</maps></case>
<case by="FLAM3-3.1.1"><xform splits="0.8" splits_x="0.63" splits_y="0.63" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45"/>
  <maps fields="2">0.8944 0.6072 -0.8912 -0.7416 0.8104 -2.1368 2.1688 -1.1536 0.8536 -0.9512 2.32 2.632</maps></case>
<case by="FLAM3-3.1.1"><xform splits="1.3" splits_x="-0.37" splits_y="-0.35" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45"/>
  <maps fields="2">0.1534 -0.2873 -0.1482 0.0689 0.0169 -2.1983 2.2243 -0.6006 0.0871 -0.2717 2.47 3.003</maps></case>
<case by="FLAM3-3.1.1"><xform stripes="0.8" stripes_space="0.53" stripes_warp="0.73" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45"/>
  <maps fields="2">0.183488 0.242276 -0.181984 -0.100794 0.144008 -1.54713 1.63046 -0.645768 0.164312 -0.335674 1.70152 2.17057</maps></case>
<case by="FLAM3-3.1.1"><xform stripes="1.3" stripes_space="0.31" stripes_warp="1.65" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45"/>
  <maps fields="2">0.437736 0.678519 -0.434148 0.116379 0.343551 -2.33865 2.67266 -1.04153 0.391989 -0.317071 2.84219 3.61437</maps></case>
<case by="FLAM3-3.1.1"><xform wedge="0.8" wedge_angle="0.93" wedge_hole="0.13" wedge_count="3.13" wedge_swirl="0.13" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45"/>
  <maps fields="2">0.500149 0.0878757 -0.364048 -0.423266 0.0744313 -1.76373 1.88923 -0.0828262 0.608391 -0.284522 -0.194549 2.89501</maps></case>
<case by="FLAM3-3.1.1"><xform wedge="1.3" wedge_angle="-1.51" wedge_hole="0.30" wedge_count="7.78" wedge_swirl="0.86" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45"/>
  <maps fields="2">0.929237 0.480661 0.0746482 -1.12575 1.26319 2.81958 0.477445 3.25917 0.863676 -0.988165 -4.50882 -2.00865</maps></case>
<case by="FLAM3-3.1.1"><xform wedge_julia="0.8" wedge_julia_angle="0.43" wedge_julia_count="2.13" wedge_julia_power="3.00" wedge_julia_dist="1.13" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45"/>
  <scatters fields="2">-0.408624 -0.408624 0.616703 0.616703 -0.499442 -0.499442 0.464129 0.464129 -0.641077 -0.641077 0.478313 0.478313 -0.434842 -0.434842 0.561134 0.561134</scatters></case>
<case by="FLAM3-3.1.1"><xform wedge_julia="1.3" wedge_julia_angle="-1.78" wedge_julia_count="9.11" wedge_julia_power="-5.00" wedge_julia_dist="-0.76" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45"/>
  <scatters fields="2">-1.16069 -0.555433 0.993394 1.15168 -1.05712 -1.03167 -0.16016 0.621309 -1.09965 -1.02198 0.774582 1.18944 -1.1606 -0.907154 0.0902503 0.615196</scatters></case>
<case by="FLAM3-3.1.1"><xform wedge_sph="0.8" wedge_sph_angle="0.93" wedge_sph_hole="0.13" wedge_sph_count="3.13" wedge_sph_swirl="0.13" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45"/>
  <maps fields="2">1.62455 0.461761 -0.887678 -1.22498 -0.033788 -0.488072 0.455592 -0.0774731 1.13966 -0.466621 0.294572 0.154805</maps></case>
<case by="FLAM3-3.1.1"><xform wedge_sph="1.3" wedge_sph_angle="0.43" wedge_sph_hole="0.50" wedge_sph_count="3.66" wedge_sph_swirl="1.02" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45"/>
  <maps fields="2">-1.73378 2.71986 2.43275 -1.6496 0.578612 -1.13729 1.22949 0.0780587 2.28869 0.960759 0.276795 0.983549</maps></case>
<case by="JWildfire V9"><xform fourth="0.8" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">1.53227 0.405047 0.275 0.32 0 -0.3872 -0.2376 0.5 -0.56 0 0.3064 -1.6328 0.125 0.16 0 1.6648 -0.6496 0.725 1.04 0 0.18207 -0.2329 0.425 -0.08 0 0.148506 0.17402 0.575 0.64 0</maps></case>
<case by="JWildfire V9"><xform lazyjess="0.8" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">-0.3904 -0.1032 0.275 0.32 0 0.3872 0.2376 0.5 -0.56 0 0.3064 -1.6328 0.125 0.16 0 1.6648 -0.6496 0.725 1.04 0 -0.3496 0.4472 0.425 -0.08 0 1.816 2.128 0.575 0.64 0</maps></case>
<case by="JWildfire V9"><xform lazysusan="0.8" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">0.365041 0.108829 0.275 0.32 0 -0.351573 -0.342758 0.5 -0.56 0 0.37502 -1.98908 0.125 0.16 0 1.99054 -0.784054 0.725 1.04 0 0.412278 -0.440105 0.425 -0.08 0 2.02942 2.34293 0.575 0.64 0</maps></case>
<case by="JWildfire V9"><xform lazyTravis="0.8" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">-0.3904 -0.1032 0.275 0.32 0 0.3872 0.2376 0.5 -0.56 0 2.88944 0.542212 0.125 0.16 0 1.13994 2.92144 0.725 1.04 0 -0.3496 0.4472 0.425 -0.08 0 -3.38464 2.88839 0.575 0.64 0</maps></case>
<case by="JWildfire V9"><xform separation="0.8" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">0.539418 0.222476 0.275 0.32 0 -0.537348 -0.30463 0.5 -0.56 0 0.488546 -1.60418 0.125 0.16 0 1.62894 -0.663451 0.725 1.04 0 0.513764 -0.478706 0.425 -0.08 0 1.76873 2.08418 0.575 0.64 0</maps></case>
<case by="JWildfire V9"><xform split="0.8" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">0.3904 0.1032 0.275 0.32 0 -0.3872 -0.2376 0.5 -0.56 0 -0.3064 -1.6328 0.125 0.16 0 1.6648 0.6496 0.725 1.04 0 0.3496 -0.4472 0.425 -0.08 0 1.816 -2.128 0.575 0.64 0</maps></case>
<case by="JWildfire V9"><xform splits="0.8" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">0.7104 0.5832 0.275 0.32 0 -0.7072 -0.7176 0.5 -0.56 0 0.6264 -2.1128 0.125 0.16 0 1.9848 -1.1296 0.725 1.04 0 0.6696 -0.9272 0.425 -0.08 0 2.136 2.608 0.575 0.64 0</maps></case>
<case by="JWildfire V9"><xform stripes="0.8" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">0.31232 0.217509 0.275 0.32 0 -0.30976 -0.125157 0.5 -0.56 0 0.24512 -1.56239 0.125 0.16 0 1.65184 -0.646451 0.725 1.04 0 0.27968 -0.355535 0.425 -0.08 0 1.7728 2.16299 0.575 0.64 0</maps></case>
<case by="JWildfire V9"><xform wedge="0.8" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">0.393021 0.0927207 0.275 0.32 0 -0.147217 -0.429773 0.5 -0.56 0 1.05436 -1.28384 0.125 0.16 0 1.77595 -0.198816 0.725 1.04 0 0.459583 -0.333154 0.425 -0.08 0 1.71582 2.20957 0.575 0.64 0</maps></case>
<case by="JWildfire V9"><xform wedge_julia="0.8" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <scatters fields="5">-0.730709 -0.295627 0.520551 0.784088 -0.744803 -0.333688 0.285559 0.726694 0.275 0.275 0.275 0.275 0.32 0.32 0.32 0.32 0 0 0 0 -0.78518 -0.499722 0.323913 0.743457 -0.717437 -0.258666 0.361444 0.756109 0.5 0.5 0.5 0.5 -0.56 -0.56 -0.56 -0.56 0 0 0 0</scatters></case>
<case by="JWildfire V9"><xform wedge_sph="0.8" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">1.21758 1.24987 0.275 0.32 0 -0.834363 -1.32852 0.5 -0.56 0 0.216815 -0.500278 0.125 0.16 0 0.505349 -0.114383 0.725 1.04 0 1.15727 -0.564218 0.425 -0.08 0 0.244806 0.302017 0.575 0.64 0</maps></case>
<case by="JWildfire V9"><xform lazysensen="0.8" lazysensen_scale_x="0.86" lazysensen_scale_y="1.01" lazysensen_scale_z="0.08" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">0.3904 0.1032 0.275 0.32 0 -0.3872 -0.2376 0.5 -0.56 0 0.3064 -1.6328 0.125 0.16 0 -1.6648 -0.6496 0.725 1.04 0 0.3496 -0.4472 0.425 -0.08 0 -1.816 2.128 0.575 0.64 0</maps></case>
<case by="EMBER-24"><xform splits3D="0.8" splits3D_x="0.2" splits3D_y="-0.4" splits3D_z="0.5" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <maps fields="5">0.5504 -0.2168 0.275 0.72 0 -0.5472 0.0824 0.5 -0.96 0 0.4664 -1.3128 0.125 0.56 0 1.8248 -0.3296 0.725 1.44 0 0.5096 -0.1272 0.425 -0.48 0 1.976 1.808 0.575 1.04 0</maps></case>
<case by="JWildfire V9" preserve_z="0"><xform splits3D="0.8" splits3D_x="0.2" splits3D_y="-0.4" splits3D_z="0.5" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">0.5504 -0.2168 0.275 0.72 0 -0.5472 0.0824 0.5 -0.96 0 0.4664 -1.3128 0.125 0.56 0 1.8248 -0.3296 0.725 1.44 0 0.5096 -0.1272 0.425 -0.48 0 1.976 1.808 0.575 1.04 0</maps></case>
<case by="EMBER-24"><xform shredlin="0.8" shredlin_xdistance="0.6" shredlin_xwidth="0.3" shredlin_ydistance="0.4" shredlin_ywidth="-0.7" linear="0.5" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <maps fields="5">0.52912 0.26426 0.275 0.52 0 -0.52616 -0.25418 0.5 -0.91 0 0.45142 -2.86954 0.125 0.26 0 2.71594 -1.31128 0.725 1.69 0 0.49138 -0.78246 0.425 -0.13 0 2.8558 3.3764 0.575 1.04 0</maps></case>
<case by="JWildfire V9"><xform shredlin="0.8" shredlin_xdistance="0.6" shredlin_xwidth="0.3" shredlin_ydistance="0.4" shredlin_ywidth="-0.7" linear="0.5" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">0.52912 0.26426 0.275 0.52 0 -0.52616 -0.25418 0.5 -0.91 0 0.45142 -2.86954 0.125 0.26 0 2.71594 -1.31128 0.725 1.69 0 0.49138 -0.78246 0.425 -0.13 0 2.8558 3.3764 0.575 1.04 0</maps></case>
<case by="EMBER-24"><xform shredrad="0.8" shredrad_n="5.5" shredrad_width="0.7" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <maps fields="5">0.40198 0.038394 0.275 0.32 0 -0.385709 -0.240013 0.5 -0.56 0 0.285461 -1.63659 0.125 0.16 0 1.68108 -0.606221 0.725 1.04 0 0.275768 -0.496145 0.425 -0.08 0 1.82081 2.12388 0.575 0.64 0</maps></case>
<case by="JWildfire V9"><xform shredrad="0.8" shredrad_n="5.5" shredrad_width="0.7" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">0.40198 0.038394 0.275 0.32 0 -0.385709 -0.240013 0.5 -0.56 0 0.285461 -1.63659 0.125 0.16 0 1.68108 -0.606221 0.725 1.04 0 0.275768 -0.496145 0.425 -0.08 0 1.82081 2.12388 0.575 0.64 0</maps></case>
<case by="EMBER-24"><xform linear="1" post_shredrad="0.8" post_shredrad_n="0.9" post_shredrad_width="0.7" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <maps fields="5">0.343806 -0.211801 0.275 0.32 0 -0.376292 -0.254523 0.5 -0.56 0 -0.218577 -1.64686 0.125 0.16 0 0.975364 -1.4974 0.725 1.04 0 0.114252 -0.556017 0.425 -0.08 0 2.77466 -0.357107 0.575 0.64 0</maps></case>
<case by="EMBER-24"><xform collideoscope="0.8" collideoscope_a="0.7" collideoscope_num="3" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <maps fields="5">0.221069 0.337921 0.275 0 0 -0.294827 -0.345622 0.5 0 0 -0.213159 -1.64757 0.125 0 0 1.78406 -0.103355 0.725 0 0 0.470682 -0.31728 0.425 0 0 2.38471 1.46267 0.575 0 0</maps></case>
<case by="JWildfire V9"><xform collideoscope="0.8" collideoscope_a="0.7" collideoscope_num="3" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">0.221069 0.337921 0.275 0.32 0 -0.294827 -0.345622 0.5 -0.56 0 -0.213159 -1.64757 0.125 0.16 0 1.78406 -0.103355 0.725 1.04 0 0.470682 -0.31728 0.425 -0.08 0 2.38471 1.46267 0.575 0.64 0</maps></case>
<case by="EMBER-24"><xform octagon="1.3" octagon_x="0.2" octagon_y="0.3" octagon_z="0.4" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <maps fields="5">0.8944 0.5577 0.275 1.04 0 -0.603458 -0.370304 0.5 -0.87277 0 0.0285257 -0.152013 0.125 0.0148959 0 0.119871 -0.0467732 0.725 0.0748832 0 0.8281 -1.1167 0.425 -0.65 0 0.0378836 0.0443922 0.575 0.0133511 0</maps></case>
<case by="JWildfire V9" preserve_z="0"><xform octagon="2.8" octagon_x="0.2" octagon_y="0.3" octagon_z="0.4" octagon_mode="2" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">4.01887 1.75433 0.275 3.95514 0 -3.82257 -2.84203 0.5 -5.83859 0 1.13384 -6.04221 0.125 0.592084 0 6.08498 -2.37434 0.725 3.80129 0 3.75859 -4.93156 0.425 -1.85194 0 6.4376 7.54361 0.575 2.26876 0</maps></case>
<case by="JWildfire V9" preserve_z="0"><xform octagon="2.8" octagon_x="0.2" octagon_y="0.3" octagon_z="0.4" octagon_mode="3" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">2.65247 1.39313 0.275 2.83514 0 -2.46737 -2.01043 0.5 -3.87859 0 0.06144 -0.327413 0.125 0.0320836 0 0.258183 -0.100742 0.725 0.161287 0 2.53499 -3.36636 0.425 -1.57194 0 0.0815955 0.0956141 0.575 0.0287561 0</maps></case>
<case by="JWildfire V9" preserve_z="0"><xform octagon="2.8" octagon_x="0.2" octagon_y="0.3" octagon_z="0.4" octagon_mode="4" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">5.5509 2.15932 0.275 5.21091 0 -3.21496 -2.46918 0.5 -4.95981 0 0.06144 -0.327413 0.125 0.0320836 0 0.258183 -0.100742 0.725 0.161287 0 9.7232 -12.5613 0.425 -3.21684 0 0.0815955 0.0956141 0.575 0.0287561 0</maps></case>
<case by="JWildfire V9" preserve_z="0"><xform octagon="4.8" octagon_x="0.2" octagon_y="0.3" octagon_z="0.4" octagon_mode="5" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">4.54709 2.38823 0.275 4.86024 0 -2.22815 -1.36728 0.5 -3.22254 0 0.105326 -0.561279 0.125 0.0550004 0 0.442599 -0.172701 0.725 0.276492 0 4.34569 -5.7709 0.425 -2.69476 0 0.139878 0.16391 0.575 0.0492962 0</maps></case>
<case by="JWildfire V9" preserve_z="0"><xform octagon="4.8" octagon_x="0.2" octagon_y="0.3" octagon_z="0.4" octagon_mode="6" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">6.88949 3.00743 0.275 6.78024 0 -4.55135 -2.79288 0.5 -6.58254 0 1.94373 -10.3581 0.125 1.015 0 10.4314 -4.0703 0.725 6.51649 0 6.44329 -8.4541 0.425 -3.17476 0 11.0359 12.9319 0.575 3.8893 0</maps></case>
<case by="EMBER-24"><xform circlesplit="0.8" circlesplit_radius="1.2" circlesplit_split="0.3" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <maps fields="5">0.3904 0.1032 0.275 0 0 -0.3872 -0.2376 0.5 0 0 0.350664 -1.86868 0.125 0 0 1.88838 -0.736841 0.725 0 0 0.3496 -0.4472 0.425 0 0 1.97179 2.31056 0.575 0 0</maps></case>
<case by="JWildfire V9"><xform circlesplit="0.8" circlesplit_cs_radius="1.2" circlesplit_cs_split="0.3" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">0.3904 0.1032 0.275 0.32 0 -0.3872 -0.2376 0.5 -0.56 0 0.350664 -1.86868 0.125 0.16 0 1.88838 -0.736841 0.725 1.04 0 0.3496 -0.4472 0.425 -0.08 0 1.97179 2.31056 0.575 0.64 0</maps></case>
<case by="EMBER-24"><xform fourth="1.2" fourth_spin="1" fourth_space="0.3" fourth_twist="0.6" fourth_x="0.1" fourth_y="0.2" coefs="0.9 0.2 -0.3 1.1 0.1 -0.05" color="0.2" color_speed="0.25"/>
  <maps fields="5">0.848775 1.88656 0.275 0 0 -0.611417 -0.99227 0.5 0 0 0.1596 -1.9692 0.125 0 0 2.1972 -0.4944 0.725 0 0 1.07385 -0.913062 0.425 0 0 0.180303 0.273133 0.575 0 0</maps></case>
<case by="JWildfire V9"><xform fourth="1.2" fourth_spin="1" fourth_space="0.3" fourth_twist="0.6" fourth_x="0.1" fourth_y="0.2" coefs="0.9 0.2 -0.3 1.1 0.1 -0.05" color="0.2" symmetry="0.5"/>
  <maps fields="5">0.848775 1.88656 0.275 0.48 0 -0.611417 -0.99227 0.5 -0.84 0 0.1596 -1.9692 0.125 0.24 0 2.1972 -0.4944 0.725 1.56 0 1.07385 -0.913062 0.425 -0.12 0 0.180303 0.273133 0.575 0.96 0</maps></case>
<case by="EMBER-24"><xform lazyTravis="0.8" lazyTravis_spin_in="0.6" lazyTravis_spin_out="1.3" lazyTravis_space="0.2" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <maps fields="5">-0.25936 0.3904 0.275 0 0 0.3872 -0.38192 0.5 0 0 -1.7928 1.09782 0.125 0 0 -1.8248 -1.47773 0.725 0 0 0.36592 0.4472 0.425 0 0 0.793059 -2.288 0.575 0 0</maps></case>
<case by="JWildfire V9"><xform lazyTravis="0.8" lazyTravis_spin_in="0.6" lazyTravis_spin_out="1.3" lazyTravis_space="0.2" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">-0.25936 0.3904 0.275 0.32 0 0.3872 -0.38192 0.5 -0.56 0 -1.7928 1.09782 0.125 0.16 0 -1.8248 -1.47773 0.725 1.04 0 0.36592 0.4472 0.425 -0.08 0 0.793059 -2.288 0.575 0.64 0</maps></case>
<case by="EMBER-24"><xform lazyjess="1.4" lazyjess_n="5" lazyjess_spin="0.7" lazyjess_space="0.2" lazyjess_corner="2" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <maps fields="5">0.406194 0.57826 0.275 0 0 -0.250391 -0.754543 0.5 0 0 0.587841 -3.1326 0.125 0 0 3.17425 -1.23858 0.725 0 0 0.972095 -0.204433 0.425 0 0 3.35976 3.93699 0.575 0 0</maps></case>
<case by="JWildfire V9"><xform lazyjess="1.4" lazyjess_n="5" lazyjess_spin="0.7" lazyjess_space="0.2" lazyjess_corner="2" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">0.406194 0.57826 0.275 0.56 0 -0.250391 -0.754543 0.5 -0.98 0 0.587841 -3.1326 0.125 0.28 0 3.17425 -1.23858 0.725 1.82 0 0.972095 -0.204433 0.425 -0.14 0 3.35976 3.93699 0.575 1.12 0</maps></case>
<case by="EMBER-24"><xform lazyjess="1.4" lazyjess_n="2" lazyjess_spin="1.2" lazyjess_space="0.2" lazyjess_corner="2" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <maps fields="5">0.0792366 0.702211 0.275 0 0 0.142008 -0.782218 0.5 0 0 -0.5362 -2.8574 0.125 0 0 3.17425 -1.23858 0.725 0 0 0.951104 0.28664 0.425 0 0 3.35976 3.93699 0.575 0 0</maps></case>
<case by="JWildfire V9"><xform lazyjess="1.4" lazyjess_n="2" lazyjess_spin="1.2" lazyjess_space="0.2" lazyjess_corner="2" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">0.0792366 0.702211 0.275 0.56 0 0.142008 -0.782218 0.5 -0.98 0 -0.5362 -2.8574 0.125 0.28 0 3.17425 -1.23858 0.725 1.82 0 0.951104 0.28664 0.425 -0.14 0 3.35976 3.93699 0.575 1.12 0</maps></case>
<case by="EMBER-24"><xform twoface="0.8" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <maps fields="5">1.53227 0.405047 0.275 0 0 -0.3872 -0.2376 0.5 0 0 0.0710514 -0.378632 0.125 0 0 0.333634 -0.130183 0.725 0 0 0.694409 -0.888271 0.425 0 0 0.148506 0.17402 0.575 0 0</maps></case>
<case by="JWildfire V9"><xform twoface="0.8" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">1.53227 0.405047 0.275 0.32 0 -0.3872 -0.2376 0.5 -0.56 0 0.0710514 -0.378632 0.125 0.16 0 0.333634 -0.130183 0.725 1.04 0 0.694409 -0.888271 0.425 -0.08 0 0.148506 0.17402 0.575 0.64 0</maps></case>
<case by="EMBER-24"><xform eclipse="0.8" eclipse_shift="0.4" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <maps fields="5">-0.3904 0.1032 0.275 0 0 -0.1312 -0.2376 0.5 0 0 0.3064 -1.6328 0.125 0 0 1.6648 -0.6496 0.725 0 0 -0.3496 -0.4472 0.425 0 0 1.816 2.128 0.575 0 0</maps></case>
<case by="JWildfire V9"><xform eclipse="0.8" eclipse_shift="0.4" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">-0.3904 0.1032 0.275 0.32 0 -0.1312 -0.2376 0.5 -0.56 0 0.3064 -1.6328 0.125 0.16 0 1.6648 -0.6496 0.725 1.04 0 -0.3496 -0.4472 0.425 -0.08 0 1.816 2.128 0.575 0.64 0</maps></case>
<case by="EMBER-24"><xform eclipse="0.8" eclipse_shift="-0.7" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <maps fields="5">-0.0576 0.1032 0.275 0 0 0.3872 -0.2376 0.5 0 0 0.3064 -1.6328 0.125 0 0 1.6648 -0.6496 0.725 0 0 -0.0984 -0.4472 0.425 0 0 1.816 2.128 0.575 0 0</maps></case>
<case by="JWildfire V9"><xform eclipse="0.8" eclipse_shift="-0.7" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">-0.0576 0.1032 0.275 0.32 0 0.3872 -0.2376 0.5 -0.56 0 0.3064 -1.6328 0.125 0.16 0 1.6648 -0.6496 0.725 1.04 0 -0.0984 -0.4472 0.425 -0.08 0 1.816 2.128 0.575 0.64 0</maps></case>
<case by="EMBER-24"><xform target="0.8" target_even="0.4" target_odd="1.7" target_size="0.7" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" color_speed="0.25"/>
  <maps fields="5">0.399243 0.308853 0.275 0 0 -0.330136 -0.462034 0.5 0 0 1.14757 -1.73074 0.125 0 0 2.23294 0.062478 0.725 0 0 0.498036 0.505382 0.425 0 0 -2.93031 1.90835 0.575 0 0</maps></case>
<case by="JWildfire V9"><xform target="0.8" target_even="0.4" target_odd="1.7" target_size="0.7" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">0.399243 0.308853 0.275 0.32 0 -0.330136 -0.462034 0.5 -0.56 0 1.14757 -1.73074 0.125 0.16 0 2.23294 0.062478 0.725 1.04 0 0.498036 0.505382 0.425 -0.08 0 -2.93031 1.90835 0.575 0.64 0</maps></case>
<case by="JWildfire V9"><xform target_sp="0.8" target_sp_twist="0.3" target_sp_n_of_sp="2" target_sp_size="1.3" target_sp_tightness="0.7" coefs="0.9 0.2 -0.3 1.1 0.35 -0.45" color="0.2" symmetry="0.5"/>
  <maps fields="5">0.182476 0.470625 0.275 0.32 0 0.04421 0.566136 0.5 -0.56 0 1.87633 -0.889816 0.125 0.16 0 -1.8801 -1.20628 0.725 1.04 0 -0.709103 -0.0249685 0.425 -0.08 0 0.817713 -3.39998 0.575 0.64 0</maps></case>
</cases>
