"builtin.module"() <{sym_name = "arrays"}> ({
  "func.func"() <{function_type = (tensor<4x6xf32>, tensor<6xf32>, tensor<i32>, tensor<3x1xi32>, tensor<8xcomplex<f32>>, tensor<f32>, tensor<1x6xf32>, tensor<4x6xui8>) -> (tensor<4x6xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<5x2x6xf32>, tensor<6x4xf32>, tensor<2x5xf32>, tensor<10xf32>, tensor<5x6xf32>, tensor<4x6xf32>, tensor<6xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<8xcomplex<f32>>, tensor<6xcomplex<f32>>, tensor<6x4xui8>, tensor<4x6xui8>, tensor<4x6xf8E4M3FN>, tensor<7xi64>, tensor<4x6xui8>, tensor<4x2xi32>, tensor<6xf32>, tensor<6xf32>), sym_name = "main"}> ({
  ^bb0(%arg0: tensor<4x6xf32>, %arg1: tensor<6xf32>, %arg2: tensor<i32>, %arg3: tensor<3x1xi32>, %arg4: tensor<8xcomplex<f32>>, %arg5: tensor<f32>, %arg6: tensor<1x6xf32>, %arg7: tensor<4x6xui8>):
    %0 = "stablehlo.exponential_minus_one"(%arg0) : (tensor<4x6xf32>) -> tensor<4x6xf32>
    %1 = "stablehlo.compare"(%arg0, %0) <{compare_type = #stablehlo<comparison_type TOTALORDER>, comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4x6xi1>
    %2 = "stablehlo.select"(%1, %arg0, %0) : (tensor<4x6xi1>, tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4x6xf32>
    %3 = "stablehlo.clamp"(%arg5, %arg0, %0) : (tensor<f32>, tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4x6xf32>
    %4 = "stablehlo.broadcast_in_dim"(%arg6) <{broadcast_dimensions = array<i64: 0, 2>}> : (tensor<1x6xf32>) -> tensor<5x2x6xf32>
    %5 = "stablehlo.transpose"(%arg0) <{permutation = array<i64: 1, 0>}> : (tensor<4x6xf32>) -> tensor<6x4xf32>
    %6 = "stablehlo.slice"(%arg0) <{limit_indices = array<i64: 4, 5>, start_indices = array<i64: 1, 0>, strides = array<i64: 2, 1>}> : (tensor<4x6xf32>) -> tensor<2x5xf32>
    %7 = "stablehlo.pad"(%arg1, %arg5) <{edge_padding_high = array<i64: -2>, edge_padding_low = array<i64: 1>, interior_padding = array<i64: 1>}> : (tensor<6xf32>, tensor<f32>) -> tensor<10xf32>
    %8 = "stablehlo.concatenate"(%arg0, %arg6) <{dimension = 0 : i64}> : (tensor<4x6xf32>, tensor<1x6xf32>) -> tensor<5x6xf32>
    %9 = "stablehlo.reverse"(%arg0) <{dimensions = array<i64: 1>}> : (tensor<4x6xf32>) -> tensor<4x6xf32>
    %10 = "stablehlo.dynamic_slice"(%arg1, %arg2) <{slice_sizes = array<i64: 2>}> : (tensor<6xf32>, tensor<i32>) -> tensor<2xf32>
    %11 = "stablehlo.dynamic_update_slice"(%arg1, %10, %arg2) : (tensor<6xf32>, tensor<2xf32>, tensor<i32>) -> tensor<6xf32>
    %12 = "stablehlo.gather"(%arg0, %arg3) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = true, slice_sizes = array<i64: 1, 6>}> : (tensor<4x6xf32>, tensor<3x1xi32>) -> tensor<3x6xf32>
    %13 = "stablehlo.scatter"(%arg0, %arg3, %12) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = true}> ({
    ^bb0(%arg12: tensor<f32>, %arg13: tensor<f32>):
      %26 = "stablehlo.add"(%arg12, %arg13) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      "stablehlo.return"(%26) : (tensor<f32>) -> ()
    }) : (tensor<4x6xf32>, tensor<3x1xi32>, tensor<3x6xf32>) -> tensor<4x6xf32>
    %14 = "stablehlo.reduce_precision"(%arg0) <{exponent_bits = 5 : i32, mantissa_bits = 10 : i32}> : (tensor<4x6xf32>) -> tensor<4x6xf32>
    %15 = "stablehlo.fft"(%arg4) <{fft_length = array<i64: 8>, fft_type = #stablehlo<fft_type IFFT>}> : (tensor<8xcomplex<f32>>) -> tensor<8xcomplex<f32>>
    %16 = "stablehlo.complex"(%arg1, %arg1) : (tensor<6xf32>, tensor<6xf32>) -> tensor<6xcomplex<f32>>
    %17 = "stablehlo.bitcast_convert"(%arg1) : (tensor<6xf32>) -> tensor<6x4xui8>
    %18 = "stablehlo.shift_right_logical"(%arg7, %arg7) : (tensor<4x6xui8>, tensor<4x6xui8>) -> tensor<4x6xui8>
    %19 = "stablehlo.convert"(%arg0) : (tensor<4x6xf32>) -> tensor<4x6xf8E4M3FN>
    %20 = "stablehlo.iota"() <{iota_dimension = 0 : i64}> : () -> tensor<7xi64>
    %21:2 = "stablehlo.sort"(%arg0, %arg7) <{dimension = -1 : i64, is_stable = true}> ({
    ^bb0(%arg8: tensor<f32>, %arg9: tensor<f32>, %arg10: tensor<ui8>, %arg11: tensor<ui8>):
      %25 = "stablehlo.compare"(%arg8, %arg9) <{comparison_direction = #stablehlo<comparison_direction GT>}> : (tensor<f32>, tensor<f32>) -> tensor<i1>
      "stablehlo.return"(%25) : (tensor<i1>) -> ()
    }) : (tensor<4x6xf32>, tensor<4x6xui8>) -> (tensor<4x6xf32>, tensor<4x6xui8>)
    %22:2 = "chlo.top_k"(%arg0) <{k = 2 : i64}> : (tensor<4x6xf32>) -> (tensor<4x2xf32>, tensor<4x2xi32>)
    %23 = "chlo.erf"(%arg1) : (tensor<6xf32>) -> tensor<6xf32>
    %24 = "stablehlo.exponential"(%arg1) <{result_accuracy = #stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<HIGHEST>>}> : (tensor<6xf32>) -> tensor<6xf32>
    "func.return"(%0, %2, %3, %4, %5, %6, %7, %8, %9, %11, %13, %14, %15, %16, %17, %18, %19, %20, %21#1, %22#1, %23, %24) : (tensor<4x6xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<5x2x6xf32>, tensor<6x4xf32>, tensor<2x5xf32>, tensor<10xf32>, tensor<5x6xf32>, tensor<4x6xf32>, tensor<6xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<8xcomplex<f32>>, tensor<6xcomplex<f32>>, tensor<6x4xui8>, tensor<4x6xui8>, tensor<4x6xf8E4M3FN>, tensor<7xi64>, tensor<4x6xui8>, tensor<4x2xi32>, tensor<6xf32>, tensor<6xf32>) -> ()
  }) : () -> ()
}) : () -> ()
