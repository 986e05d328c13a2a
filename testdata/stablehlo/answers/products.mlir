"builtin.module"() <{sym_name = "products"}> ({
  "func.func"() <{function_type = (tensor<2x3x4xbf16>, tensor<2x4x5xbf16>, tensor<4x4xf32>, tensor<1x8x8x4xf32>, tensor<3x3x2x6xf32>, tensor<1x4x4x4xf32>, tensor<4xf32>) -> (tensor<2x3x5xf32>, tensor<4x4xf32>, tensor<4xf32>, tensor<1x6x4x6xf32>, tensor<1x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<1x4x4x4xf32>, tensor<1x8x8x4xf32>, tensor<4x4xf32>, tensor<1x4x4x4xf32>), sym_name = "main"}> ({
  ^bb0(%arg0: tensor<2x3x4xbf16>, %arg1: tensor<2x4x5xbf16>, %arg2: tensor<4x4xf32>, %arg3: tensor<1x8x8x4xf32>, %arg4: tensor<3x3x2x6xf32>, %arg5: tensor<1x4x4x4xf32>, %arg6: tensor<4xf32>):
    %0 = "stablehlo.constant"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "stablehlo.dot_general"(%arg0, %arg1) <{dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [1]>, precision_config = [#stablehlo<precision HIGH>, #stablehlo<precision HIGHEST>]}> : (tensor<2x3x4xbf16>, tensor<2x4x5xbf16>) -> tensor<2x3x5xf32>
    %2 = "stablehlo.dot_general"(%arg2, %arg2) <{algorithm = #stablehlo.dot_algorithm<lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false>, dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [1]>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %3 = "stablehlo.dot"(%arg2, %arg6) : (tensor<4x4xf32>, tensor<4xf32>) -> tensor<4xf32>
    %4 = "stablehlo.convolution"(%arg3, %arg4) <{batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 0, 1, f]x[0, 1, i, o]->[b, f, 0, 1]>, feature_group_count = 2 : i64, padding = dense<[[1, 0], [0, 2]]> : tensor<2x2xi64>, rhs_dilation = array<i64: 1, 2>, window_strides = array<i64: 2, 1>}> : (tensor<1x8x8x4xf32>, tensor<3x3x2x6xf32>) -> tensor<1x6x4x6xf32>
    %5 = "stablehlo.reduce"(%arg3, %0) <{dimensions = array<i64: 1, 2>}> ({
    ^bb0(%arg17: tensor<f32>, %arg18: tensor<f32>):
      %17 = "stablehlo.maximum"(%arg17, %arg18) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      "stablehlo.return"(%17) : (tensor<f32>) -> ()
    }) : (tensor<1x8x8x4xf32>, tensor<f32>) -> tensor<1x4xf32>
    %6:2 = "stablehlo.reduce"(%arg2, %2, %0, %0) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg13: tensor<f32>, %arg14: tensor<f32>, %arg15: tensor<f32>, %arg16: tensor<f32>):
      %15 = "stablehlo.add"(%arg13, %arg15) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      %16 = "stablehlo.minimum"(%arg14, %arg16) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      "stablehlo.return"(%15, %16) : (tensor<f32>, tensor<f32>) -> ()
    }) : (tensor<4x4xf32>, tensor<4x4xf32>, tensor<f32>, tensor<f32>) -> (tensor<4xf32>, tensor<4xf32>)
    %7 = "stablehlo.reduce_window"(%arg3, %0) <{window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>}> ({
    ^bb0(%arg11: tensor<f32>, %arg12: tensor<f32>):
      %14 = "stablehlo.add"(%arg11, %arg12) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      "stablehlo.return"(%14) : (tensor<f32>) -> ()
    }) : (tensor<1x8x8x4xf32>, tensor<f32>) -> tensor<1x4x4x4xf32>
    %8 = "stablehlo.select_and_scatter"(%arg3, %arg5, %0) <{window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>}> ({
    ^bb0(%arg9: tensor<f32>, %arg10: tensor<f32>):
      %13 = "stablehlo.compare"(%arg9, %arg10) <{comparison_direction = #stablehlo<comparison_direction GE>}> : (tensor<f32>, tensor<f32>) -> tensor<i1>
      "stablehlo.return"(%13) : (tensor<i1>) -> ()
    }, {
    ^bb0(%arg7: tensor<f32>, %arg8: tensor<f32>):
      %12 = "stablehlo.add"(%arg7, %arg8) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      "stablehlo.return"(%12) : (tensor<f32>) -> ()
    }) : (tensor<1x8x8x4xf32>, tensor<1x4x4x4xf32>, tensor<f32>) -> tensor<1x8x8x4xf32>
    %9 = "stablehlo.cholesky"(%arg2) <{lower = true}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %10 = "stablehlo.triangular_solve"(%9, %arg2) <{left_side = true, lower = true, transpose_a = #stablehlo<transpose ADJOINT>, unit_diagonal = false}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %11 = "stablehlo.batch_norm_inference"(%arg5, %arg6, %arg6, %arg6, %arg6) <{epsilon = 1.000000e-03 : f32, feature_index = 3 : i64}> : (tensor<1x4x4x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<1x4x4x4xf32>
    "func.return"(%1, %2, %3, %4, %5, %6#0, %6#1, %7, %8, %10, %11) : (tensor<2x3x5xf32>, tensor<4x4xf32>, tensor<4xf32>, tensor<1x6x4x6xf32>, tensor<1x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<1x4x4x4xf32>, tensor<1x8x8x4xf32>, tensor<4x4xf32>, tensor<1x4x4x4xf32>) -> ()
  }) : () -> ()
}) : () -> ()
