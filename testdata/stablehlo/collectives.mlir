// Collectives and transfers.
module @collectives attributes {mhlo.num_replicas = 4 : i32} {
  func.func @main(
      %x: tensor<4x6xf32>,
      %token: !stablehlo.token)
      -> (tensor<4x6xf32>, tensor<4x12xf32>, tensor<2x6xf32>, tensor<2x12xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<ui32>, tensor<3xi32>, !stablehlo.token) {
    %0 = "stablehlo.all_reduce"(%x) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>, use_global_device_ids}> ({
      ^bb0(%a: tensor<f32>, %b: tensor<f32>):
        %c = stablehlo.add %a, %b : tensor<f32>
        stablehlo.return %c : tensor<f32>
    }) : (tensor<4x6xf32>) -> tensor<4x6xf32>
    %1 = "stablehlo.all_gather"(%x) <{all_gather_dim = 1 : i64, replica_groups = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>}> : (tensor<4x6xf32>) -> tensor<4x12xf32>
    %2 = "stablehlo.reduce_scatter"(%x) <{replica_groups = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>, scatter_dimension = 0 : i64}> ({
      ^bb0(%a: tensor<f32>, %b: tensor<f32>):
        %c = stablehlo.add %a, %b : tensor<f32>
        stablehlo.return %c : tensor<f32>
    }) : (tensor<4x6xf32>) -> tensor<2x6xf32>
    %3 = "stablehlo.all_to_all"(%x) <{concat_dimension = 1 : i64, replica_groups = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>, split_count = 2 : i64, split_dimension = 0 : i64}> : (tensor<4x6xf32>) -> tensor<2x12xf32>
    %4 = "stablehlo.collective_permute"(%x) <{source_target_pairs = dense<[[0, 1], [1, 0]]> : tensor<2x2xi64>}> : (tensor<4x6xf32>) -> tensor<4x6xf32>
    %5 = "stablehlo.async_start"(%4) ({
      ^bb0(%y: tensor<4x6xf32>):
        %moved = "stablehlo.collective_permute"(%y) <{source_target_pairs = dense<[[2, 3]]> : tensor<1x2xi64>}> : (tensor<4x6xf32>) -> tensor<4x6xf32>
        stablehlo.return %moved : tensor<4x6xf32>
    }) : (tensor<4x6xf32>) -> !stablehlo.future<tensor<4x6xf32>>
    %6 = "stablehlo.async_done"(%5) : (!stablehlo.future<tensor<4x6xf32>>) -> tensor<4x6xf32>
    %7 = stablehlo.replica_id : tensor<ui32>
    %8 = "stablehlo.send"(%x, %token) <{channel_handle = #stablehlo.channel_handle<handle = 2, type = 2>, is_host_transfer = true}> : (tensor<4x6xf32>, !stablehlo.token) -> !stablehlo.token
    %9:2 = "stablehlo.recv"(%8) <{channel_handle = #stablehlo.channel_handle<handle = 3, type = 3>, is_host_transfer = true}> : (!stablehlo.token) -> (tensor<3xi32>, !stablehlo.token)
    %10:2 = "stablehlo.infeed"(%9#1) <{infeed_config = "in"}> : (!stablehlo.token) -> (tensor<2xf32>, !stablehlo.token)
    %11 = "stablehlo.outfeed"(%10#0, %10#1) <{outfeed_config = "out"}> : (tensor<2xf32>, !stablehlo.token) -> !stablehlo.token
    %12 = stablehlo.after_all %8, %11 : !stablehlo.token
    return %0, %1, %2, %3, %4, %6, %7, %9#0, %12
        : tensor<4x6xf32>, tensor<4x12xf32>, tensor<2x6xf32>, tensor<2x12xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<ui32>, tensor<3xi32>, !stablehlo.token
  }
}
