"builtin.module"() <{sym_name = "jit_step"}> ({
  "func.func"() <{arg_attrs = [{tf.aliasing_output = 0 : i32}, {tf.aliasing_output = 1 : i32}, {}, {}], function_type = (tensor<8x8xf32>, tensor<3x8x8xf32>, tensor<4x8xf32>, tensor<i1>) -> (tensor<8x8xf32>, tensor<3x8x8xf32>, tensor<4x8xf32>), res_attrs = [{jax.result_info = "result[0]['head']"}, {jax.result_info = "result[0]['layers']"}, {jax.result_info = "result[1]"}], sym_name = "main", sym_visibility = "public"}> ({
  ^bb0(%arg4: tensor<8x8xf32>, %arg5: tensor<3x8x8xf32>, %arg6: tensor<4x8xf32>, %arg7: tensor<i1>):
    %6 = "stablehlo.constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %7:3 = "stablehlo.while"(%arg5, %6, %arg6) ({
    ^bb0(%arg11: tensor<3x8x8xf32>, %arg12: tensor<i32>, %arg13: tensor<4x8xf32>):
      %22 = "stablehlo.constant"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
      %23 = "stablehlo.compare"(%arg12, %22) <{compare_type = #stablehlo<comparison_type SIGNED>, comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<i32>, tensor<i32>) -> tensor<i1>
      "stablehlo.return"(%23) : (tensor<i1>) -> ()
    }, {
    ^bb0(%arg8: tensor<3x8x8xf32>, %arg9: tensor<i32>, %arg10: tensor<4x8xf32>):
      %18 = "func.call"(%arg8, %arg9) <{callee = @dynamic_index_in_dim}> : (tensor<3x8x8xf32>, tensor<i32>) -> tensor<8x8xf32>
      %19 = "func.call"(%arg10, %18) <{callee = @closed_call}> : (tensor<4x8xf32>, tensor<8x8xf32>) -> tensor<4x8xf32>
      %20 = "stablehlo.constant"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
      %21 = "stablehlo.add"(%arg9, %20) : (tensor<i32>, tensor<i32>) -> tensor<i32>
      "stablehlo.return"(%arg8, %21, %19) : (tensor<3x8x8xf32>, tensor<i32>, tensor<4x8xf32>) -> ()
    }) : (tensor<3x8x8xf32>, tensor<i32>, tensor<4x8xf32>) -> (tensor<3x8x8xf32>, tensor<i32>, tensor<4x8xf32>)
    %8 = "stablehlo.convert"(%arg7) : (tensor<i1>) -> tensor<i32>
    %9 = "stablehlo.case"(%8) ({
      %17 = "stablehlo.negate"(%7#2) : (tensor<4x8xf32>) -> tensor<4x8xf32>
      "stablehlo.return"(%17) : (tensor<4x8xf32>) -> ()
    }, {
      %16 = "stablehlo.dot_general"(%7#2, %arg4) <{dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]}> : (tensor<4x8xf32>, tensor<8x8xf32>) -> tensor<4x8xf32>
      "stablehlo.return"(%16) : (tensor<4x8xf32>) -> ()
    }) : (tensor<i32>) -> tensor<4x8xf32>
    %10 = "stablehlo.constant"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
    %11 = "stablehlo.broadcast_in_dim"(%10) <{broadcast_dimensions = array<i64>}> : (tensor<f32>) -> tensor<8x8xf32>
    %12 = "stablehlo.multiply"(%arg4, %11) : (tensor<8x8xf32>, tensor<8x8xf32>) -> tensor<8x8xf32>
    %13 = "stablehlo.constant"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
    %14 = "stablehlo.broadcast_in_dim"(%13) <{broadcast_dimensions = array<i64>}> : (tensor<f32>) -> tensor<3x8x8xf32>
    %15 = "stablehlo.multiply"(%arg5, %14) : (tensor<3x8x8xf32>, tensor<3x8x8xf32>) -> tensor<3x8x8xf32>
    "func.return"(%12, %15, %9) : (tensor<8x8xf32>, tensor<3x8x8xf32>, tensor<4x8xf32>) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<3x8x8xf32>, tensor<i32>) -> tensor<8x8xf32>, sym_name = "dynamic_index_in_dim", sym_visibility = "private"}> ({
  ^bb0(%arg2: tensor<3x8x8xf32>, %arg3: tensor<i32>):
    %2 = "stablehlo.constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %3 = "stablehlo.constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %4 = "stablehlo.dynamic_slice"(%arg2, %arg3, %2, %3) <{slice_sizes = array<i64: 1, 8, 8>}> : (tensor<3x8x8xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x8x8xf32>
    %5 = "stablehlo.reshape"(%4) : (tensor<1x8x8xf32>) -> tensor<8x8xf32>
    "func.return"(%5) : (tensor<8x8xf32>) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<4x8xf32>, tensor<8x8xf32>) -> tensor<4x8xf32>, sym_name = "closed_call", sym_visibility = "private"}> ({
  ^bb0(%arg0: tensor<4x8xf32>, %arg1: tensor<8x8xf32>):
    %0 = "stablehlo.dot_general"(%arg0, %arg1) <{dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]}> : (tensor<4x8xf32>, tensor<8x8xf32>) -> tensor<4x8xf32>
    %1 = "stablehlo.tanh"(%0) : (tensor<4x8xf32>) -> tensor<4x8xf32>
    "func.return"(%1) : (tensor<4x8xf32>) -> ()
  }) : () -> ()
}) {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} : () -> ()
